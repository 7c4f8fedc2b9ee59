// Starting up, and everything that leads to another puzzle.

import { ask, askSlowly, cancel, guarded } from "./api.js";
import { askWhatToMake, askWhatToOpen, lastRequest, rememberRequest } from "./dialogs.js";
import { $, element, say } from "./dom.js";
import { savedGames, store, stored } from "./game.js";
import { boardKey, listen } from "./input.js";
import "./replay.js";
import { show } from "./screen.js";
import { begin, change, inTurn, move, session } from "./session.js";
import "./tutor.js";

const SHORTCUTS = { h: "hint", e: "easy", c: "check", u: "undo", r: "redo", w: "watch", n: "new", o: "open" };
const REPLAY_SHORTCUTS = { arrowleft: "back", arrowright: "forward", escape: "leave", n: "new", o: "open" };

const kinds = new Map();

async function start(kind, fields) {
  await inTurn(async () => {
    await begin(kinds.get(kind), fields);
    if (fields.message) say(fields.message, "Opened");
    if (fields.marks?.length) await show(session.game.table, fields.marks);
    $("board").focus({ preventScroll: true });
  });
}

async function make(request) {
  if (!request) return;
  const made = await askSlowly("Making a puzzle", "new", request);
  rememberRequest(request);
  await start(request.kind, made);
}

async function open(choice) {
  if (!choice) return;
  const { kind, options = {}, corrections = "", file } = choice;
  const fields = { kind, options, corrections, name: file.name ?? "" };
  const opened = await askSlowly("Reading", "open_file", fields, file);
  await start(kind, { ...opened, moves: opened.moves || undefined });
}

/** Open what the address holds; failing that the last game, or else a new one. */
async function followAddress() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const saves = savedGames().filter((save) => kinds.has(save.kind));
  const kind = address.kind ?? saves[0]?.kind ?? [...kinds.keys()].at(-1);
  if (!kinds.has(kind)) return say(`No kind called "${kind}" is installed.`, "Not possible", "bad");
  const last = saves.find((save) => save.kind === kind);
  cancel();
  if (address.puzzle) await start(kind, { puzzle: address.puzzle, moves: address.moves });
  else await (last ? start(kind, last) : make(lastRequest(kinds.get(kind))));
}

function onKey(event) {
  if (event.target.closest("dialog") || event.target.type === "range" || event.altKey) return;
  const key = event.key.toLowerCase();
  const isReplay = document.body.classList.contains("replay");
  let id = (isReplay ? REPLAY_SHORTCUTS : SHORTCUTS)[key];
  if (event.ctrlKey || event.metaKey) id = !isReplay && { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
  else if (session.game && !isReplay && boardKey(event)) return event.preventDefault();
  if (!id) return;
  event.preventDefault();
  $(id).click();
}

function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  $("theme").textContent = isDark ? "Light" : "Dark";
  store("puzzlekit:theme", theme);
}

const openHere = guarded((file) => open({ kind: session.kind?.name ?? [...kinds.keys()].at(-1), file }));

setTheme(stored("puzzlekit:theme"));
listen(move);
$("theme").onclick = () => setTheme($("theme").textContent.toLowerCase());
$("mistakes").checked = stored("puzzlekit:mistakes");
$("mistakes").addEventListener("change", () => store("puzzlekit:mistakes", $("mistakes").checked));
$("new").onclick = guarded(async () => make(await askWhatToMake(kinds, session.kind?.name)));
$("open").onclick = guarded(async () => open(await askWhatToOpen(kinds, session.kind?.name)));
$("undo").onclick = () => change((game) => game.undo());
$("redo").onclick = () => change((game) => game.redo());
$("restart").onclick = () => change((game) => Object.assign(game, { seconds: 0 }).play(""));
$("cancel").onclick = () => cancel() ?? say("Cancelled.");
addEventListener("keydown", onKey);
addEventListener("hashchange", guarded(followAddress));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.target.closest("dialog")) return;
  event.preventDefault();
  if (event.dataTransfer.files.length) openHere(event.dataTransfer.files[0]);
});
addEventListener("paste", ({ target, clipboardData }) => {
  if (!target.closest("dialog")) openHere(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
});

await guarded(async () => {
  const catalogue = await ask("catalogue");
  for (const kind of catalogue.kinds) {
    kinds.set(kind.name, kind);
    $("kinds").append(element("a", { href: `#${new URLSearchParams({ kind: kind.name })}` }, kind.name));
  }
  await followAddress();
  if (catalogue.broken.length) say(catalogue.broken.join(" "), "A plugin is broken", "bad");
})();
