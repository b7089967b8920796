// A game between two bots, or one from a file, move by move.
/** @import { Stage } from "../main.js" */
/** @import { Kept } from "../store.js" */
import { ask, PERSON, written } from "../ask.js";
import { html } from "../parts/dom.js";
import { heading, movesOf, reviewLink, saveButton, sideNames } from "../parts/telling.js";
import { Viewer } from "../parts/viewer.js";
import { words } from "../words.js";

/** @param {Stage} stage @param {Kept} kept */
export async function watch({ signal, show }, { id, saved = "" }) {
  const table = await ask("open", { saved });
  const { rules, winner } = table;
  // The person may still be looking for that board.
  const sides = table.sides.map((side) =>
    winner === null && side.name === PERSON ? { ...side, board: side.board.map(() => null) } : side,
  );
  const [names, moves] = [sideNames(table), movesOf(table)];
  const decider = sides.findIndex((side) => side.ending !== "unfinished");
  const deed = decider >= 0 && words.deed(sides[decider].ending, sides[decider].turns.length);
  const hasWinner = winner !== null && sides.length > 1;
  const result = html(
    "section",
    { class: "outcome won" },
    html("h2", {}, hasWinner ? words.winner(names[winner]) : words.theEnd),
    deed && html("p", {}, `${names[decider]}: ${deed}`),
    html(
      "div",
      { class: "actions" },
      ...names.map((name, side) => reviewLink(id, side, `${words.review}: ${name}`)),
      saveButton(() => table),
    ),
  );
  /** @param {number} side @param {number} shots */
  const chances = async (side, shots) => {
    const turns = written(sides[side].turns.slice(0, shots));
    return (await ask("advise", { game: rules.spec, turns, hint: false })).chances;
  };
  /** @param {number} step */
  const onStep = (step) => {
    result.hidden = step < moves.length;
  };
  const viewer = new Viewer(
    { frame: rules.frame, sides, names, moves, chances, onStep },
    words,
    signal,
  );
  viewer.element.firstElementChild?.after(result);
  viewer.go(0);
  show(heading(names.join(" – "), rules), viewer.element);
}
