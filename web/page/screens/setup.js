// The choice of a game and of who plays it.
/** @import { Stage } from "../main.js" */
/** @import { Child } from "../parts/dom.js" */
/** @import { Rules } from "../types.js" */
import { ask, newSeed } from "../ask.js";
import { thumbnail } from "../parts/art.js";
import { button, fill, html } from "../parts/dom.js";
import { card, gameName, rulesOf } from "../parts/telling.js";
import { begin, gamesOf, LEARNER, latestSeries, score } from "../series.js";
import { choose, chosen, create, has } from "../store.js";
import { words } from "../words.js";

/** Radio buttons that look like cards, and remember what was chosen. */
class Choices {
  /**
   * @param {string} name
   * @param {string} legend
   * @param {[string, Child[]][]} options Each value with its face.
   * @param {number} usual
   */
  constructor(name, legend, options, usual = 0) {
    const values = options.map(([value]) => value);
    this.value = values.find((value) => value === chosen(name)) ?? values[usual];
    const cards = options.map(([value, face]) => {
      const onchange = () => {
        this.value = value;
        choose(name, value);
      };
      const radio = html("input", {
        type: "radio",
        name,
        value,
        checked: value === this.value,
        onchange,
      });
      return html("label", {}, radio, ...face);
    });
    const all = html("div", { class: `choices of-${name}` }, ...cards);
    this.element = html("fieldset", {}, html("legend", {}, legend), all);
  }
}

/** @param {string} title @param {string} [about] */
function face(title, about) {
  return html("span", {}, html("b", {}, title), about && html("small", {}, about));
}

/** @param {string} name @param {string} legend @param {number} usual */
function levels(name, legend, usual) {
  /** @type {[string, Child[]][]} */
  const options = words.levels.map((level, at) => [`${at}`, [face(level, "★".repeat(at + 1))]]);
  const choices = new Choices(name, legend, options, usual);
  for (const stars of choices.element.querySelectorAll("small")) stars.ariaHidden = "true";
  return choices;
}

/** @param {Stage} stage @param {string} asked */
export async function setup({ menu, show }, asked) {
  const mode = asked === "daily" || asked === "paper" || asked === "watch" ? asked : "play";
  // With no rival, salvoes change nothing.
  const offered = menu.filter((rules) => mode === "play" || mode === "watch" || !rules.isSalvo);
  const blurbs = new Map(Object.entries(words.games));
  const options = await Promise.all(
    offered.map(async ({ name, frame }, at) => {
      const pieces = await ask("draw", { game: name, seed: `${at + 3}` });
      const shown = [thumbnail(frame, { pieces }), face(gameName(name), blurbs.get(name)?.[1])];
      return /** @type {[string, Child[]]} */ ([name, shown]);
    }),
  );
  const game = new Choices("game", words.whichGame, options);
  const level = levels("level", mode === "watch" ? words.starter : words.rival, 1);
  const second = levels("second", words.second, 3);
  const board = new Choices("board", words.yourBoard, [
    ["screen", [face(...words.onScreen)]],
    ["paper", [face(...words.onPaper)]],
  ]);
  const [about, actions, explained] = [
    html("p", { class: "aside" }),
    html("div", { class: "actions start" }),
    html("div"),
  ];

  const rules = () => offered.find((it) => it.name === game.value) ?? offered[0];
  const bot = (choices = level) => rules().levels[Number(choices.value)];
  /** @param {string} [series] */
  const start = async (series) => {
    const id = await {
      play: () => begin(rules(), { bot: bot(), isOnPaper: board.value === "paper", series }),
      daily: () => daily(rules(), menu.indexOf(rules())),
      paper: () => create({ kind: "paper", game: game.value, turns: [] }),
      watch: async () => {
        const { saved } = await ask("watch", {
          game: game.value,
          bots: [bot(), bot(second)],
          seed: newSeed(),
        });
        return create({ kind: "watch", game: game.value, saved });
      },
    }[mode]();
    location.hash = `#/game/${encodeURIComponent(id)}`;
  };
  /** @param {string} name @param {string} label @param {string} [series] */
  const starter = (name, label, series) => {
    const press = () => {
      actions.inert = true;
      return start(series).finally(() => actions.toggleAttribute("inert", false));
    };
    return button(name, press, { class: name === "start" && "main" }, label);
  };
  const draw = () => {
    const series = mode === "play" && bot() === LEARNER ? latestSeries(game.value) : undefined;
    const earlier = gamesOf(series);
    about.textContent = words.aboutLevels[rules().game][Number(level.value)];
    fill(explained, card(`${words.rules}: ${gameName(game.value)}`, rulesOf(rules())));
    if (earlier.length === 0) return fill(actions, starter("start", words.begin));
    fill(
      actions,
      starter("start", words.goOnWithSeries(...score(earlier)), series),
      starter("anew", words.newSeries),
    );
  };
  const rivals = {
    play: [level.element, about, board.element],
    watch: [level.element, second.element],
    daily: [],
    paper: [],
  };
  const [title, pitch] = words.modes[mode];
  draw();
  show(
    html("h1", {}, title),
    html("p", { class: "lead" }, pitch),
    html(
      "div",
      { class: "setup" },
      html("div", { onchange: draw }, game.element, ...rivals[mode], actions),
      explained,
    ),
  );
}

/** Today's board, which is begun only once. @param {Rules} rules @param {number} number */
async function daily({ name }, number) {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join("-");
  // Games with the same fleet must not have the same board.
  const { saved } = await ask("alone", { game: name, seed: date.replaceAll("-", "") + number });
  const id = `daily-${date}-${number}`;
  return has(id) ? id : create({ kind: "daily", game: name, date, saved }, id);
}
