// The first screen: the four things to do, and the games that are kept.
/** @import { Stage } from "../main.js" */
/** @import { Icon } from "../parts/dom.js" */
/** @import { Kept } from "../store.js" */
import { ask, PERSON, Refusal } from "../ask.js";
import { thumbnail } from "../parts/art.js";
import { button, fill, html, icon } from "../parts/dom.js";
import { agrees, dismiss, explain } from "../parts/notices.js";
import { gameName, playerName } from "../parts/telling.js";
import { create, list, onChange, remove } from "../store.js";
import { language, words } from "../words.js";

/** @type {[keyof typeof words.modes, Icon][]} */
const MODES = [
  ["play", "aim"],
  ["daily", "calendar"],
  ["paper", "pencil"],
  ["watch", "eye"],
];
/** No saved game comes near it. */
const FILE_BYTES = 100_000;

/** @param {Stage} stage */
export function home({ menu, signal, show }) {
  const games = html("ul", { class: "kept" });
  const draw = () => {
    const { games: sound, unread } = list();
    const broken = unread.map(({ id, error }) => row(id, html("p", {}, explain(error))));
    const rows = [...sound.toReversed().map(gameRow), ...broken];
    fill(games, ...(rows.length ? rows : [html("li", { class: "aside" }, words.noGames)]));
  };
  /** @param {string} id @param {Node} content */
  const row = (id, content) => {
    const forget = async () => {
      if (await agrees(words.deleteGame, words.cannotUndo, words.delete)) remove(id);
      draw();
    };
    const traits = { class: "quiet", title: words.delete };
    return html("li", {}, content, button(`delete ${id}`, forget, traits, icon("close")));
  };
  /** @param {Kept} kept */
  const gameRow = ({ id, kind, game, bot, begun, won }) => {
    const rules = menu.find((it) => it.name === game);
    const what = rules && bot ? words.against(playerName(rules, bot)) : words.kinds[kind];
    const when = new Date(begun).toLocaleString(language, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const state = won === undefined ? "open" : won ? "won" : "lost";
    const badge =
      ["play", "daily"].includes(kind) && html("em", { class: state }, words.states[state]);
    const text = html(
      "span",
      {},
      html("b", {}, gameName(game)),
      html("small", {}, `${what} · ${when}`),
    );
    return row(id, html("a", { href: `#/game/${encodeURIComponent(id)}` }, text, badge));
  };
  const modes = MODES.map(([mode, sign]) => {
    const [title, about] = words.modes[mode];
    return html(
      "a",
      { href: `#/new/${mode}` },
      icon(sign),
      html("b", {}, title),
      html("span", {}, about),
    );
  });
  const pictures = html("div", { class: "pictures" });
  draw();
  onChange("", draw, signal);
  show(
    html(
      "div",
      { class: "hero" },
      html("div", {}, html("h1", {}, words.title), html("p", {}, words.pitch)),
      pictures,
    ),
    html("nav", { class: "modes", "aria-label": words.begin }, ...modes),
    html(
      "section",
      {},
      html("div", { class: "heading" }, html("h2", {}, words.yourGames), ...opener()),
      games,
    ),
    html("p", { class: "aside footnote" }, words.footnote),
  );
  return Promise.all([ornament("torpedo", 14), ornament("lap:size=6x6", 4)]).then((all) =>
    fill(pictures, ...all),
  );
}

/** A real game, some shots in. @param {string} game @param {number} shots */
async function ornament(game, shots) {
  const bot = game === "torpedo" ? "density" : "sweep";
  const { rules, sides } = await ask("watch", { game, bots: [bot, bot], seed: "5" });
  return thumbnail(rules.frame, { pieces: sides[0].board, turns: sides[0].turns.slice(0, shots) });
}

/** The button that opens a saved game. */
function opener() {
  const onchange = async () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    dismiss();
    if (file.size > FILE_BYTES) throw new Refusal({ kind: "damaged", message: "it is too large" });
    // Unlike `file.text()`, this also reads UTF-16.
    const reader = new FileReader();
    await new Promise((resolve) => {
      reader.onloadend = resolve;
      reader.readAsText(file);
    });
    const { saved, rules, sides } = await ask("open", { saved: String(reader.result) });
    const id = create({ kind: "file", game: rules.name, saved });
    const side = sides.findIndex((side) => side.name === PERSON);
    location.hash = side < 0 ? `#/game/${id}` : `#/review/${id}/${side}`;
  };
  const input = html("input", { type: "file", hidden: true, onchange });
  return [button("open", () => input.click(), {}, icon("open"), words.openFile), input];
}
