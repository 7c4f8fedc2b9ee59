// Hints in three stages, the easy steps, and checking.

import { ask, askSlowly, guarded } from "./api.js";
import { $, say } from "./dom.js";
import { show } from "./screen.js";
import { change, events, inTurn, session } from "./session.js";

const STAGES = ["Hint", "Explain", "Do it"];

let hint = null;
let stage = 0;

function setStage(next) {
  stage = next;
  $("hint").textContent = STAGES[stage];
}

/** The server's answer, or null if the player has moved on meanwhile. */
async function consult(request) {
  await inTurn(() => {});
  const { game } = session;
  if (!game || ["won", "lost"].includes(session.outcome)) return null;
  const { table } = game;
  const answer = await request(table);
  const isCurrent = game === session.game && table.moves === game.moves;
  return isCurrent && !document.body.classList.contains("replay") ? answer : null;
}

function showVerdict({ good, message, marks }, heading = "") {
  setStage(0);
  say(message, good === false ? "Something is wrong" : heading, good === false ? "bad" : heading && "good");
  return show(session.game.table, marks);
}

async function nextStage() {
  if (stage === 2) {
    setStage(0);
    return change((game) => game.play(hint.after));
  }
  if (stage === 1) {
    setStage(2);
    say(hint.text, hint.rule.replaceAll("-", " "), "hint");
    return show({ ...session.game.table, moves: hint.before }, hint.marks);
  }
  hint = await consult((table) => askSlowly("Thinking", "hint", table));
  if (!hint?.rule) return hint && showVerdict(hint);
  setStage(1);
  say("Something follows from the marked cells.", "Where to look", "hint");
  await show({ ...session.game.table, moves: hint.before }, hint.where);
}

async function takeEasySteps() {
  const answer = await consult((table) => askSlowly("Thinking", "easy", table));
  if (answer?.after === undefined) return answer && showVerdict(answer);
  await change((game) => game.play(answer.after));
  if (!session.outcome) say(answer.message);
}

async function check() {
  const answer = await consult((table) => askSlowly("Checking", "check", table));
  if (answer) await showVerdict(answer, "So far, so good");
}

let checking = false;

/** One check at a time, so that fast play never queues up work. */
const showMistakes = guarded(async () => {
  if (checking || !$("mistakes").checked || ["won", "lost"].includes(session.outcome)) return;
  checking = true;
  const answer = await consult((table) => ask("check", table)).finally(() => (checking = false));
  if (answer?.good === false) await showVerdict(answer);
  else if (!answer && session.game && !document.body.classList.contains("replay")) showMistakes();
});

$("hint").onclick = guarded(nextStage);
$("easy").onclick = guarded(takeEasySteps);
$("check").onclick = guarded(check);
$("mistakes").addEventListener("change", () => change(() => {}));
events.addEventListener("change", () => {
  setStage(0);
  showMistakes();
});
