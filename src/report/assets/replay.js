// Joins the page's viewer to the result, the notes and the list of moves. replay.rs puts the files
// that this imports before it.
/** @import { Chances, Frame, Side } from "../../../web/page/types.js" */
import { Viewer } from "../../../web/page/parts/viewer.js";
import { enBoard } from "../../../web/page/words/en-board.js";

/**
 * @typedef {object} Replay
 * @property {Frame | null} frame
 * @property {Side[]} sides
 * @property {string[]} names
 * @property {(Chances | null)[][]} chances By side and number of shots.
 * @property {{ step: number, cells: number[] } | null} better
 */

/** @param {string} selector @returns {HTMLElement[]} */
const every = (selector) => Array.from(document.querySelectorAll(selector));
const [[holder], [result], listed] = ["#viewer", "#result", ".moves button"].map(every);
/** @type {Replay} */
const replay = JSON.parse(holder.dataset.replay ?? "");
const steps = listed.map((move) => ({ side: Number(move.dataset.side), text: move.textContent }));

/** @param {number} step */
function onStep(step) {
  if (step === steps.length) result.setAttribute("open", "");
  for (const [at, move] of listed.entries()) {
    move.classList.toggle("later", at >= step);
    move.ariaCurrent = String(at === step - 1);
  }
  for (const note of every(".words")) {
    const made = steps.slice(0, step).filter((it) => it.side === Number(note.dataset.side));
    const ahead = Number(note.dataset.turn) - made.length;
    note.hidden = ahead !== 1 && !(ahead === 0 && note.matches(".lasting"));
  }
}

const viewer = new Viewer(
  { ...replay, moves: steps, chances: async (side, shots) => replay.chances[side][shots], onStep },
  enBoard,
);
holder.append(viewer.element);
for (const [at, move] of listed.entries()) move.addEventListener("click", () => viewer.go(at + 1));
addEventListener("beforeprint", () => result.setAttribute("open", ""));
viewer.go(replay.better?.step ?? 0);
