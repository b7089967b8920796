// Steps through a game, or plays it by itself. Replay pages have it too.
/** @import { Chances, Frame, Side } from "../types.js" */
/** @import { BoardWords } from "../words/en-board.js" */
import { Board } from "./board.js";
import { button, fill, html, icon } from "./dom.js";

/** The milliseconds that a move is shown for, by speed. */
const PACES = [1200, 600, 300];

/**
 * @typedef {object} Showing
 * @property {Frame | null} frame A game that cannot be drawn has none, and no sides.
 * @property {Side[]} sides
 * @property {string[]} names
 * @property {{ side: number, text: string }[]} moves
 * @property {(side: number, shots: number) => Promise<Chances | null>} chances
 * @property {(step: number) => void} onStep
 * @property {{ step: number, cells: number[] } | null} [better] A better shot than the next.
 */

/** What some chances rest on. @param {Chances | null} chances @param {BoardWords} words */
export function basis(chances, words) {
  if (!chances?.percents.length) return words.noBoard;
  return chances.boards ? words.exact(BigInt(chances.boards)) : words.estimated(chances.margin);
}

export class Viewer {
  step = 0;
  #speed = 0;
  #isPlaying = false;
  #timer = 0;
  /** The work on the chances, which never has more than one position to do. */
  #chancing = Promise.resolve();
  #bar = html("div", { class: "buttons" });
  #status = html("output", { class: "move" });

  /** @param {Showing} showing @param {BoardWords} words @param {AbortSignal} [signal] */
  constructor(showing, words, signal) {
    const { frame, sides, names, moves } = showing;
    this.showing = showing;
    this.words = words;
    const oninput = () => this.go(this.slider.valueAsNumber);
    /** @type {HTMLInputElement} */
    this.slider = html("input", {
      type: "range",
      max: moves.length,
      "aria-label": words.move,
      oninput,
    });
    this.panels = (frame ? sides : []).map((_, side) => {
      /** @param {string} title */
      const board = (title) =>
        new Board(/** @type {Frame} */ (frame), `${names[side]}: ${title}`, words);
      const [hidden, chances] = [board(words.hunted), board(words.chances)];
      const [title, note] = [html("h3"), html("p", { class: "basis" })];
      const element = html(
        "section",
        { class: "hunt" },
        html("h2", {}, html("bdi", {}, names[side])),
        html("div", { class: "hidden-board" }, html("h3", {}, words.hunted), hidden.element),
        html("div", { class: "chances" }, title, chances.element, note),
      );
      return {
        element,
        hidden,
        chances,
        title,
        note,
        shown: -1,
        odds: /** @type {Chances | null} */ (null),
      };
    });
    const controls = html("div", { class: "transport" }, this.#bar, this.slider, this.#status);
    const hunts = html("div", { class: "hunts" }, ...this.panels.map((panel) => panel.element));
    const key = frame && html("p", { class: "basis" }, words.rings);
    this.element = html("div", { class: "viewer" }, controls, hunts, key);
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal?.addEventListener("abort", () => this.#stop());
  }

  /** Shows the game after `step` moves, and stops playing. @param {number} step */
  go(step) {
    this.#stop();
    this.#show(step);
  }

  play() {
    this.#isPlaying = true;
    this.#show(this.step < this.showing.moves.length ? this.step + 1 : 0);
  }

  #stop() {
    this.#isPlaying = false;
    clearTimeout(this.#timer);
  }

  /** @param {number} side */
  #movesOf(side) {
    return this.showing.moves.slice(0, this.step).filter((move) => move.side === side).length;
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { moves, names, onStep } = this.showing;
    const step = Math.max(0, Math.min(moves.length, wanted));
    const latest = moves[step - 1];
    this.step = step;
    this.#isPlaying &&= step < moves.length;
    this.slider.valueAsNumber = step;
    // Not the number of all moves, which would tell who makes the last.
    const status = latest
      ? `${step}. ${names[latest.side]}: ${latest.text}`
      : this.words.beforeFirst;
    this.#status.textContent = this.slider.ariaValueText = status;
    this.#drawBar();
    for (const side of this.panels.keys()) this.#drawSide(side);
    onStep(step);
    const find = async () => {
      for (const side of this.panels.keys()) if (step === this.step) await this.#findChances(side);
    };
    this.#chancing = this.#chancing.then(find).catch(reportError);
    clearTimeout(this.#timer);
    const goOn = () => this.#isPlaying && step === this.step && this.play();
    if (this.#isPlaying)
      this.#timer = setTimeout(() => this.#chancing.then(goOn), PACES[this.#speed]);
  }

  /** @param {number} side */
  async #findChances(side) {
    const panel = this.panels[side];
    const shots = Math.min(this.#movesOf(side), this.showing.sides[side].turns.length);
    if (panel.shown === shots) return;
    panel.odds = await this.showing.chances(side, shots);
    panel.shown = shots;
    this.#drawSide(side);
  }

  /** @param {number} side */
  #drawSide(side) {
    const { words, showing } = this;
    const { hidden, chances, title, note, shown, odds } = this.panels[side];
    const hunt = showing.sides[side];
    const made = this.#movesOf(side);
    const turns = hunt.turns.slice(0, made);
    const claim = made > turns.length ? hunt.claim : null;
    const better = showing.better?.step === this.step ? showing.better.cells : [];
    const isNext = showing.moves[this.step]?.side === side;
    hidden.show({ pieces: hunt.board, turns, latest: turns.at(-1)?.cells });
    title.textContent = claim ? words.itsClaim : words.chances;
    // The last chances stay, with their own shots, until the new ones are known.
    const scene = { turns: hunt.turns.slice(0, Math.max(shown, 0)), chances: odds, better };
    const aimed = isNext && shown === made ? hunt.turns[made]?.cells : [];
    chances.show(claim ? { pieces: claim } : { ...scene, aimed });
    chances.element.ariaBusy = String(shown !== turns.length);
    note.textContent = claim || shown < 0 ? "" : basis(odds, words);
  }

  #actions() {
    return {
      first: () => this.go(0),
      back: () => this.go(this.step - 1),
      play: () => (this.#isPlaying ? this.go(this.step) : this.play()),
      next: () => this.go(this.step + 1),
      last: () => this.go(Infinity),
    };
  }

  #drawBar() {
    const buttons = Object.entries(this.#actions()).map(([name, action]) => {
      const isPause = name === "play" && this.#isPlaying;
      const shown = /** @type {keyof BoardWords["transport"]} */ (isPause ? "pause" : name);
      return button(name, action, { title: this.words.transport[shown] }, icon(shown));
    });
    const hasten = () => {
      this.#speed = (this.#speed + 1) % PACES.length;
      this.#drawBar();
    };
    const speed = `${2 ** this.#speed}×`;
    const traits = { "aria-label": `${this.words.speed}: ${speed}` };
    fill(this.#bar, ...buttons, button("speed", hasten, traits, speed));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { first, back, play, next, last } = this.#actions();
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { Home: first, ArrowLeft: back, ArrowRight: next, End: last, " ": play };
    const others = event.key === " " ? "select, dialog, button, summary" : "select, dialog";
    const isElsewhere = event.target instanceof Element && event.target.closest(others);
    const action = keys[event.key];
    if (!action || isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
