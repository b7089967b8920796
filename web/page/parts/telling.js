// Games, players and moves in the reader's words, with the small parts that several screens share.
/** @import { Rules, Table, Turn } from "../types.js" */
/** @import { Child } from "./dom.js" */
import { PERSON } from "../ask.js";
import { words } from "../words.js";
import { regionsIn, symbols } from "./art.js";
import { said } from "./board.js";
import { button, html, icon, unseen } from "./dom.js";
import { dialog } from "./notices.js";
import { hull } from "./pencil.js";

/** @param {string} game */
export function gameName(game) {
  return new Map(Object.entries(words.games)).get(game)?.[0] ?? game;
}

/** @param {Rules} rules @param {string} name */
export function playerName({ levels }, name) {
  return name === PERSON ? words.you : (words.levels[levels.indexOf(name)] ?? name);
}

/** The names of a game's sides, which differ even if the bots do not. @param {Table} table */
export function sideNames({ rules, sides }) {
  const names = sides.map((side) => playerName(rules, side.name));
  return names[0] === names[1] ? names.map((name, at) => `${name} ${at + 1}`) : names;
}

/**
 * Puts the person's own answers back. A board that stands for the one on paper may number two ships
 * of one size the other way round.
 * @param {Table} table
 * @param {string[]} [told]
 */
export function restoreAnswers({ rules, sides }, told = []) {
  if (!rules.isNamed) return;
  const { turns } = sides.find((side) => side.name !== PERSON) ?? sides[0];
  for (const [at, turn] of turns.entries()) {
    turn.answer = told[at]?.slice(turn.text.length + 1) ?? turn.answer;
  }
}

/** Each move of a game in words, in the order of play. @param {Table} table */
export function movesOf({ rules, sides, order }) {
  const made = [0, 0];
  return order.map((side) => {
    const turn = sides[side].turns[made[side]++];
    const text = turn
      ? `${turn.text} ${said(turn.answer, rules.frame, words)}`
      : words.lastMove[sides[side].ending];
    return { side, text };
  });
}

/** A shot with its answer. @param {Rules} rules @param {Turn} turn */
export function turnLine({ frame }, { text, answer, mark }) {
  const told = said(answer, frame, words);
  const shown = mark === "reading" ? [symbols(...regionsIn(answer)), unseen(told)] : [told];
  return html("span", { class: `turn ${mark}` }, html("b", {}, text), " ", ...shown);
}

/** The ships, with those that have sunk struck out. @param {Rules} rules @param {number[]} afloat */
export function fleet({ game, pieces }, afloat) {
  if (game !== "battleship") return null;
  const left = [...afloat];
  const ships = pieces.map((size) => {
    const at = left.indexOf(size);
    if (at >= 0) left.splice(at, 1);
    return hull(size, at < 0 ? 0 : size);
  });
  const label = words.afloat(afloat.toSorted((a, b) => b - a));
  return html("div", { class: "fleet", role: "img", "aria-label": label }, ...ships);
}

/** @param {Rules} rules */
export function rulesOf(rules) {
  const lines = rules.game === "lap" ? words.lapRules(rules) : words.shipRules(rules);
  return html("ol", { class: "rules" }, ...lines.map((line) => html("li", {}, line)));
}

/** A screen's title, with the way to the rules. @param {string} title @param {Rules} rules */
export function heading(title, rules) {
  const keys = html("p", { class: "aside" }, words.keys[rules.game]);
  const show = () => dialog(gameName(rules.name), [rulesOf(rules), keys]);
  return html(
    "div",
    { class: "heading" },
    html("a", { class: "button quiet home", href: "#/", title: words.home }, icon("back")),
    html("div", {}, html("p", { class: "over" }, gameName(rules.name)), html("h1", {}, title)),
    button("rules", show, { class: "quiet" }, icon("book"), words.rules),
  );
}

/** A link to the review of a side. @param {string} id @param {number} side @param {string} label */
export function reviewLink(id, side, label) {
  return html("a", { class: "button main", href: `#/review/${id}/${side}` }, icon("chart"), label);
}

/** Offers the file that `fogbench replay` reads. @param {() => Promise<Table> | Table} find */
export function saveButton(find) {
  const save = async () => {
    const { saved, rules, seed } = await find();
    const href = URL.createObjectURL(new Blob([saved], { type: "application/toml" }));
    html("a", { href, download: `${rules.name.replace(/\W+/g, "-")}-${seed}.toml` }).click();
    URL.revokeObjectURL(href);
  };
  return button("save", save, {}, icon("save"), words.save);
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** A board, and what stands beside or below it. @param {Child[]} board @param {Child[]} others */
export function layOut(board, ...others) {
  const chief = html("div", { class: "chief" }, ...board);
  return html("div", { class: "table" }, chief, html("div", { class: "beside" }, ...others));
}
