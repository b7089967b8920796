// A review's figures as they are shown. More shots is worse in all of them.
/** @import { Choice, Judged, Rules, Side, Totals, Turn } from "../types.js" */
import { button, html, unseen } from "../parts/dom.js";
import { turnLine } from "../parts/telling.js";
import { decimal, words } from "../words.js";

/** As in chess. */
const SIGNS = { better: "!", best: "✓", good: "·", slip: "?", mistake: "??" };

/** @param {Judged} judged */
export function isMistake({ grade }) {
  return grade === "slip" || grade === "mistake";
}

/** @param {number} value @param {number} margin @param {number} digits */
function estimate(value, margin, digits) {
  return [decimal(value, digits, true), html("small", {}, ` ± ${decimal(margin, digits)}`)];
}

/** @param {Judged} judged */
function badge({ grade }) {
  return html("span", { class: `grade ${grade}`, "aria-hidden": true }, SIGNS[grade]);
}

/** @param {Rules} rules @param {Side} hunt @param {Turn | Choice | undefined} turn */
function played(rules, hunt, turn) {
  if (turn && "answer" in turn) return turnLine(rules, turn);
  return html("b", { class: "turn" }, turn?.text ?? words.lastMove[hunt.ending]);
}

/** The sum from an average hunt to this one. @param {Totals | null} totals @param {Side} hunt */
export function totalsCard(totals, { ending }) {
  const figures = totals && [
    [decimal(totals.expected, 1)],
    estimate(totals.lost, totals.margin, 1),
    estimate(totals.luck, totals.margin, 1),
    [decimal(totals.cost, ending === "unfinished" ? 1 : 0)],
  ];
  const last = ending === "solved" ? "solved" : ending === "unfinished" ? "unfinished" : "unsolved";
  const tiles = [words.average, words.skill, words.fortune, words.totalCost[last]].map((name, at) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, ...(figures?.[at] ?? ["…"]))),
  );
  /** Whether a figure is clearly below 0, unclear, or clearly above. @param {number} value */
  const lean = (value) => (totals && Math.abs(value) > totals.margin ? Math.sign(value) : 0) + 1;
  // The charge for an unsolved board outweighs all the shots, so it is no verdict on them.
  const play =
    totals && (last === "unsolved" ? words.why.gaveUp : words.skillWas[lean(totals.lost)]);
  const rest = last === "unfinished" ? words.restExpected : "";
  const summary = totals && `${play} ${words.luckWas[lean(totals.luck)]} ${rest}`;
  return [html("dl", {}, ...tiles), html("p", {}, summary ?? words.working)];
}

/** @param {Rules} rules @param {Judged} judged */
function reason({ game }, { why, grade, promise, better }) {
  const [own, other] = (promise ?? [0, 0]).map((value) =>
    game === "lap" ? decimal(value, 1) : `${decimal(100 * value, 0)}%`,
  );
  const compared = words.promise[game](own, better.text, other);
  if (why === "same") return words.why.same;
  if (why === "promise") return grade === "good" ? `${compared} ${words.noDifference}` : compared;
  if (why === "known" || why === "wounded") return `${words.why[why]} ${compared}`;
  return words.why[why];
}

/**
 * All that is known of one move. Of another try, the better shot stays a secret.
 * @param {Rules} rules
 * @param {Side} hunt
 * @param {Turn | Choice | undefined} turn
 * @param {Judged} judged
 * @param {Judged} [first] The move that was made, if this is another try.
 */
export function moveCard(rules, hunt, turn, judged, first) {
  const { lost, margin, luck, grade } = judged;
  /** @param {string} name @param {(Node | string)[]} value */
  const figure = (name, ...value) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, ...value));
  /** @param {"latest" | "better"} ring @param {string} label */
  const key = (ring, label) => html("span", {}, html("i", { class: ring }), label);
  const hasRings = !first && turn && judged.better.cells.length > 0 && grade !== "best";
  return html(
    "div",
    { class: "card" },
    html("h2", {}, badge(judged), words.grades[grade], " ", played(rules, hunt, turn)),
    html(
      "dl",
      {},
      figure(words.shotsLost, ...estimate(lost, margin, 2)),
      first
        ? figure(words.firstTime, ...estimate(first.lost, first.margin, 2))
        : figure(words.luck, luck === null ? "…" : decimal(luck, 2, true)),
    ),
    (!first || grade === "best") && html("p", {}, reason(rules, judged)),
    hasRings &&
      html(
        "p",
        { class: "key" },
        key("latest", words.played),
        " ",
        key("better", words.reference),
        " ",
        html("span", {}, words.chancesShown),
      ),
  );
}

/**
 * @param {Rules} rules
 * @param {Side} hunt
 * @param {number} at
 * @param {Judged} judged
 * @param {() => void} open
 */
export function moveRow(rules, hunt, at, judged, open) {
  const { lost, margin, luck, grade } = judged;
  const face = [
    html("small", {}, `${at + 1}.`),
    badge(judged),
    played(rules, hunt, hunt.turns[at]),
  ];
  return [
    html(
      "th",
      { scope: "row" },
      button(`move${at}`, open, {}, ...face, unseen(words.grades[grade])),
    ),
    html("td", {}, ...estimate(lost, margin, 1)),
    html("td", {}, luck === null ? "…" : decimal(luck, 1, true)),
  ];
}
