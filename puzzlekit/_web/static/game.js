// A game's history, kept in the browser's storage and in the address.

const FORMAT = 1;
const PREFIX = "puzzlekit:game:";
const MOST_GAMES = 30;

export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The saved games, the latest first. */
export function savedGames() {
  const saves = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map(stored);
  return saves.filter((save) => save?.format === FORMAT).sort((a, b) => b.saved - a.saved);
}

export const keyOf = ({ kind, puzzle }) => `${PREFIX}${kind}:${puzzle}`;
const words = (moves) => new Set(moves.split(" ").filter(Boolean));

/** The moves that are in just one of two positions. Applied to either, it gives the other. */
function difference(one, other) {
  const moves = words(one);
  for (const move of words(other)) if (!moves.delete(move)) moves.add(move);
  return [...moves].join(" ");
}

export class Game {
  /** A saved game goes on where it was. Moves that differ from the saved ones are one more step. */
  constructor({ kind, puzzle, moves, label }) {
    const save = stored(keyOf({ kind, puzzle }));
    const fresh = { kind, puzzle, label: "", moves: moves ?? "", done: [], undone: [], seconds: 0 };
    Object.assign(this, fresh, save?.format === FORMAT ? save : {}, label ? { label } : {});
    if (typeof moves === "string") this.#step(moves);
  }

  get table() {
    return { kind: this.kind, puzzle: this.puzzle, moves: this.moves };
  }

  play(moves) {
    this.#step(moves);
    this.save();
  }

  undo() {
    this.#travel(this.done, this.undone);
  }

  redo() {
    this.#travel(this.undone, this.done);
  }

  /** Go on from where another tab has left this game. */
  catchUp() {
    const save = stored(keyOf(this));
    if (save?.format === FORMAT) Object.assign(this, save);
    this.showAddress();
  }

  save() {
    this.showAddress();
    this.keep();
  }

  /** The entry in the history is dated, so that Back can tell when storage has later moves. */
  showAddress() {
    const address = new URLSearchParams(Object.entries(this.table).filter(([, value]) => value));
    try {
      history.replaceState({ written: Date.now() }, "", `#${address}`);
    } catch {
      // Some browsers ration this. The next move makes up for it.
    }
  }

  /** Write it to storage, making room by dropping the games that were played longest ago. */
  keep() {
    const write = () => store(keyOf(this), { ...this, format: FORMAT, saved: Date.now() });
    if (localStorage.getItem(keyOf(this)) && write()) return;
    const others = savedGames().filter((save) => keyOf(save) !== keyOf(this));
    while ((others.length >= MOST_GAMES || !write()) && others.length) {
      localStorage.removeItem(keyOf(others.pop()));
    }
  }

  #step(moves) {
    const change = difference(this.moves, moves);
    if (!change) return;
    this.done.push(change);
    this.undone = [];
    this.moves = moves;
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(from.pop());
    this.moves = difference(this.moves, to.at(-1));
    this.save();
  }
}
