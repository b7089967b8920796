// The buttons by which a person answers a shot.
/** @import { Rules } from "../types.js" */
import { words } from "../words.js";
import { symbols } from "./art.js";
import { said } from "./board.js";
import { button, fill, html, icon } from "./dom.js";

const WINDOW_CELLS = 4;

/** @param {Rules} rules @param {(answer: string) => unknown} give */
export function answerPad({ answers, frame }, give) {
  const pad = html("div", { class: "pad", role: "group", "aria-label": words.answer });
  if (answers) {
    /** @param {string} answer */
    const key = (answer) =>
      button(
        answer,
        () => give(answer),
        { class: answer.split(" ")[0] },
        said(answer, frame, words),
      );
    fill(pad, ...answers.map(key));
    return pad;
  }
  /** The regions of the window's cells so far. @type {number[]} */
  const regions = [];
  const slots = html("output", { class: "slots" });
  const draw = () => {
    /** @param {number | undefined} region */
    const slot = (region) =>
      html("span", {}, ...(region === undefined ? [] : [symbols(region), frame.kinds[region]]));
    fill(slots, ...Array.from({ length: WINDOW_CELLS }, (_, at) => slot(regions[at])));
  };
  /** @param {number | null} region */
  const press = (region) => {
    if (region === null) regions.pop();
    else regions.push(region);
    const whole = regions.length === WINDOW_CELLS ? regions.splice(0) : null;
    draw();
    return whole && give(whole.map((it) => frame.kinds[it]).join(" "));
  };
  const keys = frame.kinds.map((kind, region) =>
    button(
      `region${region}`,
      () => press(region),
      { "aria-label": words.region(kind) },
      symbols(region),
      kind,
    ),
  );
  const rubber = button("rub", () => press(null), { title: words.rubber }, icon("rubber"));
  draw();
  fill(pad, html("p", {}, words.tapRegions), slots, ...keys, rubber);
  return pad;
}
