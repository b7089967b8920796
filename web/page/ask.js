// Asks the one function, which holds every rule, chance and bot.
/** @import { Requests, Turn } from "./types.js" */
import { send } from "./send.js";

/** The name of the person's side. */
export const PERSON = "player";

/** An error with a `kind` that the page can put in its own words. */
export class Refusal extends Error {
  /** @param {{ kind: string | null, message: string, cells?: [number, number][] }} error */
  constructor({ kind, message, cells = [] }) {
    super(message);
    this.kind = kind;
    this.cells = cells;
  }
}

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} request
 * @returns {Promise<Requests[Name][1]>}
 */
export async function ask(name, request) {
  // A move need not wait for a review that nobody reads any more.
  const lane = name === "review" || name === "retry" ? "review" : "play";
  const text = await send(JSON.stringify({ [name]: request }), lane).catch(({ message }) => {
    throw new Refusal({ kind: "unreachable", message });
  });
  const reply = JSON.parse(text);
  if (reply.error) throw new Refusal(reply.error);
  return reply.ok;
}

/** @param {Turn[]} turns */
export function written(turns) {
  return turns.map((turn) => `${turn.text} ${turn.answer}`);
}

export function newSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}
