// The buttons by which a person answers a shot.
/** @import { Rules } from "../types.js" */
import { Refusal } from "../ask.js";
import { words } from "../words.js";
import { symbols } from "./art.js";
import { said } from "./board.js";
import { button, fill, html, icon } from "./dom.js";
import { explain } from "./notices.js";

const WINDOW_CELLS = 4;

/** @param {Rules} rules @param {(answer: string) => Promise<void>} take */
export function answerPad({ answers, frame }, take) {
  const pad = html("div", { class: "pad", role: "group", "aria-label": words.answer });
  /** @param {string} answer */
  const give = async (answer) => {
    pad.querySelector(".faulty")?.remove();
    await take(answer).catch((error) => {
      if (!(error instanceof Refusal && error.kind === "contradiction")) throw error;
      const refusal = html("p", { class: "verdict faulty", role: "alert" }, explain(error));
      pad.appendChild(refusal).scrollIntoView({ block: "nearest" });
    });
  };
  // While the last answer is worked on, the pad is dimmed and takes no part of another.
  const isBusy = () => pad.closest('[aria-busy="true"]') !== null;
  if (answers) {
    /** @param {string} answer */
    const key = (answer) =>
      button(
        answer,
        () => isBusy() || give(answer),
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
    if (isBusy()) return;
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
