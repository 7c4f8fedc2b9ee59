// The game in play: its moves, in order, and its clock.

import { ask, cancel, guarded } from "./api.js";
import { board } from "./board.js";
import { $, say } from "./dom.js";
import { Game } from "./game.js";
import { layOutControls } from "./input.js";
import { show } from "./screen.js";

export const session = { game: null, kind: null, outcome: null };
/** Fires "change" when the position has changed. */
export const events = new EventTarget();

let queue = Promise.resolve();

/** Run an action after those before it, so that quick clicks each see the last one's result. */
export function inTurn(action) {
  return (queue = queue.then(guarded(action)).catch(reportError));
}

export async function begin(kind, fields) {
  const game = new Game({ ...fields, kind: kind.name });
  const picture = await ask("view", { ...game.table, marks: [] });
  Object.assign(session, { game, kind });
  document.title = `${kind.name} · puzzlekit`;
  $("label").textContent = game.label;
  $("help").textContent = `${kind.summary} ${kind.help}`;
  $("overlay").parentElement.hidden = !kind.overlay;
  $("overlay").nextElementSibling.textContent = kind.overlay;
  for (const link of $("kinds").children) link.ariaCurrent = link.text === kind.name ? "page" : null;
  layOutControls(kind, picture.keys);
  board.cursor = picture.handles[0] ?? [0, 0];
  game.save();
  await refresh(picture);
}

export async function refresh(picture = null) {
  const { game, kind } = session;
  session.outcome = (await show(game.table, [], picture)).outcome;
  $("undo").ariaDisabled = String(!game.done.length);
  $("redo").ariaDisabled = String(!game.undone.length);
  $("timer").textContent = clock(game.seconds);
  if (session.outcome === "won") say(`Finished in ${clock(game.seconds)}.`, "Solved!", "good");
  else if (session.outcome === "lost") say("Undo that move, or start again.", "Game over", "bad");
  else if (session.outcome) say("The grid is full, but it breaks a rule. Check shows where.", "Not yet", "bad");
  else say(game.done.length ? "Stuck? A hint first shows only where to look." : kind.summary);
  events.dispatchEvent(new Event("change"));
}

export function move(gesture) {
  if (!session.game || document.body.classList.contains("replay")) return;
  return inTurn(async () => {
    const picture = await ask("move", { ...session.game.table, ...gesture });
    const steps = session.game.done.length;
    session.game.play(picture.moves);
    if (session.game.done.length !== steps) await refresh(picture);
    board.speak();
  });
}

/** Change the game without the server's help, and redraw it. */
export function change(action) {
  cancel();
  return inTurn(() => {
    if (!session.game) return;
    action(session.game);
    return refresh();
  });
}

function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(() => {
  const { game, outcome } = session;
  const isResting = document.hidden || document.body.classList.contains("replay");
  if (!game?.done.length || isResting || ["won", "lost"].includes(outcome)) return;
  $("timer").textContent = clock(++game.seconds);
}, 1000);

addEventListener("pagehide", () => session.game?.keep());
