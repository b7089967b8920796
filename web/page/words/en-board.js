// The English words of a board and a viewer, which are all that a replay page needs.

/** @typedef {typeof enBoard} BoardWords */

export const enBoard = {
  miss: "miss",
  hit: "hit",
  sunk: "sunk",
  ship: (/** @type {number} */ number) => `ship ${number}`,
  /** Its number. A replay lists the engine's answers, which count from 0. */
  firstShip: 0,
  /** By its place in the fleet, from 0. */
  namedShip: (/** @type {number} */ place) => `ship ${place}`,
  region: (/** @type {string} */ name) => `region ${name}`,
  advised: "advised",
  likeliest: "Likeliest",
  hunted: "The board it hunts",
  chances: "Chances, %",
  itsClaim: "The claim",
  rings: "A solid frame marks the latest shot, and a dashed one the next.",
  move: "Move",
  beforeFirst: "Before the first move",
  speed: "Speed",
  transport: {
    first: "First move",
    back: "Back",
    play: "Play",
    pause: "Pause",
    next: "Next",
    last: "Last move",
  },
  noBoard: "No board that fits has turned up.",
  exact: (/** @type {bigint} */ boards) =>
    boards === 1n ? "Exact: one board fits." : `Exact: ${boards.toLocaleString("en")} boards fit.`,
  estimated: (/** @type {number} */ margin) => `Estimated, to ±${margin}%.`,
};
