// Watching the solver, forwards and backwards.

import { askSlowly, guarded } from "./api.js";
import { $, element, ruleName, say } from "./dom.js";
import { show } from "./screen.js";
import { change, events, session } from "./session.js";

const LABELS = { guess: "? Guess", branch: "↳ Trial", backtrack: "↩ Backtrack", search: "… Search" };
const PLURALS = { guess: "guesses", branch: "trials", backtrack: "backtracks", search: "searches" };
const SLOWEST_MS = 2000;

let replay = null;
let timer = null;

const labelOf = (step) => LABELS[step.type] ?? ruleName(step.rule);

async function open() {
  const { game } = session;
  if (!game) return;
  const answer = await askSlowly("Solving", "watch", game.table);
  if (game !== session.game) return;
  replay = { ...answer, game, at: 0 };
  const item = (step, index) => {
    const onclick = guarded(() => pause() ?? go(index + 1));
    const words = element("span", {}, element("b", {}, labelOf(step)), ` ${step.text}`);
    return element("li", { className: step.type, onclick }, words);
  };
  $("steps").replaceChildren(...replay.steps.map(item));
  $("seek").max = replay.steps.length;
  document.body.classList.add("replay");
  $("run").focus({ preventScroll: true });
  $("stage").scrollIntoView({ block: "nearest" });
  run();
  await go(0);
}

async function go(wanted) {
  const { steps } = replay;
  $("steps").children[replay.at - 1]?.removeAttribute("aria-current");
  const at = (replay.at = $("seek").value = Math.min(Math.max(wanted, 0), steps.length));
  const step = steps[at - 1] ?? { moves: "", marks: [] };
  const row = $("steps").children[at - 1];
  if (row) {
    row.ariaCurrent = "step";
    $("steps").scrollTop = row.offsetTop - $("steps").clientHeight / 2;
  }
  const ending = at === steps.length ? ` ${replay.message}` : "";
  if (at) say(step.text + ending, labelOf(step), step.type === "deduction" ? "hint" : "bad");
  else say(`The solver begins with the clues alone.${ending}`, "Start");
  $("counts").textContent = counts(steps.slice(0, at), steps.length);
  const { kind, puzzle } = replay.game;
  await show({ kind, puzzle: step.puzzle ?? puzzle, moves: step.moves }, step.marks);
}

function counts(taken, total) {
  const tally = new Map();
  for (const { type, rule } of taken) {
    const name = PLURALS[type] ?? ruleName(rule);
    tally.set(name, (tally.get(name) ?? 0) + 1);
  }
  return [`Step ${taken.length} of ${total}`, ...[...tally].map(([name, n]) => `${name} ${n}`)].join(" · ");
}

function run() {
  clearTimeout(timer);
  $("run").textContent = "Pause";
  const mine = setTimeout(
    guarded(async () => {
      await go(replay.at + 1).catch((error) => {
        pause();
        throw error;
      });
      if (timer === mine) (replay.at < replay.steps.length ? run : pause)();
    }),
    SLOWEST_MS / 2.2 ** $("speed").value,
  );
  timer = mine;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  $("run").textContent = "Play";
}

async function toggle() {
  if (timer) return pause();
  run();
  if (replay.at === replay.steps.length) await go(0);
}

function close() {
  if (!replay) return;
  pause();
  replay = null;
  document.body.classList.remove("replay");
  $("watch").focus({ preventScroll: true });
}

$("watch").onclick = guarded(open);
$("run").onclick = guarded(toggle);
$("back").onclick = guarded(() => pause() ?? go(replay.at - 1));
$("forward").onclick = guarded(() => pause() ?? go(replay.at + 1));
$("seek").oninput = guarded(() => pause() ?? go(Number($("seek").value)));
$("leave").onclick = () => close() ?? change(() => {});
events.addEventListener("change", close);
