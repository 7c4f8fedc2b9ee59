// The forms for a new puzzle and for opening one.

import { $, element } from "./dom.js";
import { store, stored } from "./game.js";

const options = (names) => names.map((name) => new Option(name, name));

/** What was last asked of this kind, or else its defaults. */
export function lastRequest(kind) {
  const defaults = Object.fromEntries(kind.options.map((option) => [option.name, option.value]));
  const last = stored(`puzzlekit:new:${kind.name}`) ?? {};
  const kept = Object.entries(last.options ?? {}).filter(([name]) => name in defaults);
  const chosen = { ...defaults, ...Object.fromEntries(kept) };
  return { kind: kind.name, difficulty: "easy", size: "", ...last, seed: "", options: chosen };
}

export function rememberRequest(request) {
  store(`puzzlekit:new:${request.kind}`, request);
}

function field(option, value) {
  let input;
  if (Array.isArray(option.type)) {
    input = element("select", {}, new Option("default", ""), ...options(option.type));
  } else if (option.type === "bool") input = element("input", { type: "checkbox", checked: value });
  else if (option.type === "str") input = element("input");
  else input = element("input", { type: "number", step: option.type === "int" ? 1 : "any" });
  Object.assign(input, { name: `option:${option.name}`, value: value ?? "" });
  const help = option.help.replace(/\[default: (.*)\]/, "Default: $1.");
  return element("label", {}, option.label, input, element("small", {}, help));
}

function chosenOptions(form) {
  const valueOf = ({ type, checked, value }) => {
    if (type === "checkbox") return checked || null;
    return value === "" ? null : type === "number" ? Number(value) : value;
  };
  const inputs = [...form.elements].filter(({ name }) => name.startsWith("option:"));
  return Object.fromEntries(inputs.map((input) => [input.name.slice("option:".length), valueOf(input)]));
}

/** Show a dialog, calling `prepare` for each kind that is chosen. It gives the form, or null. */
async function fillIn(dialog, kinds, current, prepare) {
  const form = dialog.querySelector("form");
  form.reset();
  form.kind.replaceChildren(...options([...kinds.keys()]));
  form.kind.value = current ?? form.kind.value;
  form.kind.onchange = () => prepare(form, kinds.get(form.kind.value), form.querySelector(".options"));
  form.kind.onchange();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => (dialog.onclose = closed));
  return dialog.returnValue === "go" ? form : null;
}

export async function askWhatToMake(kinds, current) {
  const form = await fillIn($("new-dialog"), kinds, current, (form, kind, more) => {
    const last = lastRequest(kind);
    form.difficulty.replaceChildren(...options(kind.difficulties));
    form.difficulty.value = last.difficulty;
    form.size.value = last.size;
    const making = kind.options.filter((option) => option.uses.includes("make"));
    more.replaceChildren(...making.map((option) => field(option, last.options[option.name])));
    more.parentElement.hidden = !making.length;
  });
  if (!form) return null;
  const [kind, difficulty, size, seed] = ["kind", "difficulty", "size", "seed"].map((n) => form[n].value);
  return { kind, difficulty, size, seed, options: chosenOptions(form) };
}

export async function askWhatToOpen(kinds, current) {
  const form = await fillIn($("open-dialog"), kinds, current, (form, kind, more) => {
    const reading = kind.options.filter((option) => option.uses.includes("read"));
    more.replaceChildren(...reading.map((option) => field(option, null)));
  });
  if (!form) return null;
  const file = form.file.files[0] ?? new Blob([form.text.value]);
  return { kind: form.kind.value, options: chosenOptions(form), corrections: form.corrections.value, file };
}
