// The games that this browser keeps. Each has a key of its own, so that a damaged one or a second
// tab can harm no other.
/** @import { Pieces } from "./types.js" */
import { Refusal } from "./ask.js";

const FORMAT = 1;
const PREFIX = "fogbench.game.";
const CHOICES = "fogbench.choices";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {"play" | "daily" | "paper" | "watch" | "file"} kind
 * @property {string} game
 * @property {number} begun In milliseconds.
 * @property {string} [seed]
 * @property {string} [bot] The rival's level.
 * @property {boolean} [starts] Whether the person does, unless that is left to the lot.
 * @property {boolean} [isOnPaper] Whether the person's own board is.
 * @property {string} [saved] The saved game, once it has begun.
 * @property {string[]} [turns] Those whose answers the person gave.
 * @property {Pieces} [draft] The person's board, before the game begins.
 * @property {Pieces} [pencil]
 * @property {number} [hints]
 * @property {string} [date] Of a daily board.
 * @property {string} [series] The first game of the series with `learner`.
 * @property {string[]} [memory] The saved games that `learner` remembers.
 * @property {boolean} [won] Whether the person has, once the game is over.
 */

/** @param {string} type @returns {(value: unknown) => boolean} */
const is = (type) => (value) => typeof value === type;
/** @param {(value: unknown) => boolean} fits @returns {(value: unknown) => boolean} */
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const isPieces = listOf((piece) => piece === null || /^1?\d$/.test(JSON.stringify(piece)));

/** @type {Record<keyof Kept, (value: unknown) => boolean>} */
const FIELDS = {
  id: is("string"),
  kind: (kind) => ["play", "daily", "paper", "watch", "file"].includes(String(kind)),
  game: is("string"),
  begun: (time) => typeof time === "number" && !Number.isNaN(new Date(time).getTime()),
  seed: is("string"),
  bot: is("string"),
  starts: is("boolean"),
  isOnPaper: is("boolean"),
  saved: is("string"),
  turns: listOf(is("string")),
  draft: isPieces,
  pencil: isPieces,
  hints: is("number"),
  date: is("string"),
  series: is("string"),
  memory: listOf(is("string")),
  won: is("boolean"),
};
const NEEDED = ["id", "kind", "game", "begun"];

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch (error) {
    throw new Refusal({ kind: "damaged", message: String(error) });
  }
}

/** @param {string} key @param {object} value */
function write(key, value) {
  localStorage.setItem(key, JSON.stringify(value));
}

/** @param {string} id */
export function has(id) {
  return localStorage.getItem(PREFIX + id) !== null;
}

/** @param {string} id @returns {Kept} */
export function load(id) {
  if (!has(id)) throw new Refusal({ kind: "gone", message: "" });
  const kept = read(PREFIX + id);
  if (kept?.format > FORMAT) throw new Refusal({ kind: "later", message: `format ${kept.format}` });
  if (kept?.format !== FORMAT) throw new Refusal({ kind: "damaged", message: "no format" });
  for (const [key, fits] of Object.entries(FIELDS)) {
    if (key in kept ? !fits(kept[key]) : NEEDED.includes(key)) {
      throw new Refusal({ kind: "damaged", message: `bad ${key}` });
    }
  }
  return kept;
}

/**
 * Keeps a new game, and returns its id.
 * @param {Omit<Kept, "id" | "begun">} game
 * @param {string} id
 */
export function create(game, id = crypto.getRandomValues(new Uint32Array(2)).join("-")) {
  write(PREFIX + id, { format: FORMAT, id, begun: Date.now(), ...game });
  return id;
}

/**
 * Changes only these fields, so that what another tab has written stays.
 * @param {string} id
 * @param {Partial<Kept>} changes
 */
export function update(id, changes) {
  write(PREFIX + id, { ...load(id), ...changes });
}

/** @param {string} id */
export function remove(id) {
  localStorage.removeItem(PREFIX + id);
}

/** The sound games, the oldest first, and the others with their errors. */
export function list() {
  /** @type {{ games: Kept[], unread: { id: string, error: unknown }[] }} */
  const all = { games: [], unread: [] };
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    const id = key.slice(PREFIX.length);
    try {
      all.games.push(load(id));
    } catch (error) {
      all.unread.push({ id, error });
    }
  }
  all.games.sort((a, b) => a.begun - b.begun);
  return all;
}

/**
 * Calls `heard` when another tab changes the game `id`, or any game if that is empty.
 * @param {string} id
 * @param {() => void} heard
 * @param {AbortSignal} signal
 */
export function onChange(id, heard, signal) {
  /** @param {StorageEvent} event */
  const listener = ({ key }) => (key === null || key.startsWith(PREFIX + id)) && heard();
  addEventListener("storage", listener, { signal });
}

/** What was last chosen under this `name`. @param {string} name */
export function chosen(name) {
  try {
    return localStorage.getItem(`${CHOICES}.${name}`);
  } catch {
    // A browser that forbids storage must still have a language to be told so in.
    return null;
  }
}

/** @param {string} name @param {string} value */
export function choose(name, value) {
  localStorage.setItem(`${CHOICES}.${name}`, value);
}
