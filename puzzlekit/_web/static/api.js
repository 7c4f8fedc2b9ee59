// Requests to the server, which keeps no state.

import { $, say, sayMeanwhile } from "./dom.js";

/** Something that the player should be told, rather than a fault in the page. */
export class Refusal extends Error {
  heading = "Not possible";
}

class Silence extends Refusal {
  heading = "The server does not answer";
}

export async function ask(name, fields = {}, { file, signal } = {}) {
  const json = JSON.stringify(fields);
  const query = file ? `?${new URLSearchParams({ with: json })}` : "";
  let answer;
  try {
    const response = await fetch(`api/${name}${query}`, { method: "POST", body: file ?? json, signal });
    answer = response.ok ? await response.json() : { error: await response.text() };
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Silence("Start it again with “puzzlekit play”, and carry on. Your game is kept.");
  }
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

let waiting = null;

/** A request that may be slow. The page stays alive, and the next one or Cancel ends it. */
export async function askSlowly(doing, name, fields, file) {
  cancel();
  const mine = (waiting = new AbortController());
  let takeBack = null;
  const notice = setTimeout(() => {
    takeBack = sayMeanwhile("The very first time, the solver also has to compile.", `${doing}…`);
    $("cancel").hidden = false;
  }, 600);
  try {
    return await ask(name, fields, { file, signal: mine.signal });
  } finally {
    clearTimeout(notice);
    takeBack?.();
    if (waiting === mine) {
      waiting = null;
      $("cancel").hidden = true;
    }
  }
}

export function cancel() {
  waiting?.abort();
}

/** An event handler that shows a refusal, and lets a cancelled request pass in silence. */
export function guarded(action) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (error instanceof Refusal) say(error.message, error.heading, "bad");
      else if (error.name !== "AbortError") throw error;
    }
  };
}
