// A board on the page: its picture, under a grid for fingers, keys and screen readers.
/** @import { Frame } from "../types.js" */
/** @import { BoardWords } from "../words/en-board.js" */
/** @import { Scene } from "./art.js" */
import {
  CELL,
  columnLetter,
  coordinates,
  MARGIN,
  picture,
  regionsIn,
  shipIn,
  symbols,
} from "./art.js";
import { button, fill, html, svg, unseen } from "./dom.js";

/**
 * @typedef {object} Hands What a person can do on a board. With neither, it is only shown.
 * @property {(shot: string, cells: number[]) => unknown} [shoot]
 * @property {(cell: number, isFirst: boolean) => unknown} [paint] For each cell of a stroke.
 * @property {(cell: number, key: string) => unknown} [type] For a key on a cell that is painted.
 */

/** @param {{ x: number, y: number }} place */
export function cellName({ x, y }) {
  return `${columnLetter(x)}-${y + 1}`;
}

/** An answer in words. @param {string} answer @param {Frame} frame @param {BoardWords} words */
export function said(answer, { kinds }, words) {
  if (kinds.length > 1)
    return regionsIn(answer)
      .map((region) => kinds[region])
      .join(", ");
  const [, length] = answer.match(/^sunk (\d+)/) ?? [];
  const ship = shipIn(answer);
  const word = answer === "miss" ? words.miss : answer.startsWith("hit") ? words.hit : words.sunk;
  if (ship !== null) return `${word}, ${words.namedShip(ship)}`;
  return length ? `${word} (${length})` : word;
}

export class Board {
  /** @type {Scene} */
  #scene = {};
  /** @type {Hands} */
  #hands = {};
  /** The side of what is touched: a cell or a window. It is 0 on a board that is only shown. */
  #span = -1;
  /** @type {{ x: number, y: number, name: string, cells: number[], node: HTMLElement }[]} */
  #spots = [];
  /** The cell under a finger that is painting. @type {number | undefined} */
  #stroke;
  /** @type {number | undefined} */
  #kind;
  #art = svg("g");
  #grid = html("div", { class: "spots" });
  #kinds = html("div", { class: "kinds" });

  /** @param {Frame} frame @param {string} label @param {BoardWords} words */
  constructor(frame, label, words) {
    this.frame = frame;
    this.words = words;
    const [width, height] = [frame.width, frame.height].map((cells) => cells * CELL + MARGIN + 1);
    const viewBox = `${-MARGIN} ${-MARGIN} ${width} ${height}`;
    const art = svg(
      "svg",
      { class: "art", viewBox, "aria-hidden": true },
      coordinates(frame),
      this.#art,
    );
    const area = html("div", { class: "area" }, art, this.#grid);
    this.element = html("div", { class: "sheet" }, area, this.#kinds);
    this.element.style.setProperty("--columns", String(frame.width));
    this.element.style.setProperty("--rows", String(frame.height));
    this.#grid.ariaLabel = label;
    this.#grid.addEventListener("keydown", (event) => this.#onKey(event));
    this.#grid.addEventListener("pointerdown", (event) => this.#onPointer(event, true));
    this.#grid.addEventListener("pointermove", (event) => this.#onPointer(event, false));
    this.show({});
  }

  /** @param {Scene} scene @param {Hands} hands */
  show(scene, hands = {}) {
    const hasRegions = this.frame.kinds.length > 1;
    const span = hands.shoot ? (hasRegions ? 2 : 1) : Number(Boolean(hands.paint));
    this.#scene = { ...scene, kind: this.#kind, firstShip: this.words.firstShip };
    this.#hands = hands;
    if (span !== this.#span) this.#layGrid(span);
    this.#grid.classList.toggle("painted", Boolean(hands.paint));
    fill(this.#art, ...picture(this.frame, this.#scene));
    for (const { name, cells, node } of this.#spots) {
      const isShot = scene.turns?.some((turn) => turn.text === name) ?? false;
      node.title = [name, ...this.#describe(name, cells)].join(", ");
      if (span === 0) fill(node, unseen(node.title));
      else node.ariaDisabled = String(isShot && Boolean(hands.shoot));
    }
    const hasChoice = hasRegions && scene.chances?.percents.length;
    const kinds = hasChoice ? [undefined, ...this.frame.kinds.keys()] : [];
    fill(this.#kinds, ...kinds.map((kind) => this.#kindButton(kind)));
  }

  /** Moves the keyboard to a shot, or to where it last was. @param {string} [shot] */
  focus(shot) {
    const spot = this.#spots.find((it) => (shot ? it.name === shot : it.node.tabIndex === 0));
    spot?.node.focus({ preventScroll: true });
  }

  /** @param {number | undefined} kind */
  #kindButton(kind) {
    const choose = () => {
      this.#kind = kind;
      this.show(this.#scene, this.#hands);
    };
    const label =
      kind === undefined ? this.words.likeliest : this.words.region(this.frame.kinds[kind]);
    const traits = {
      "aria-pressed": kind === this.#kind,
      title: `${this.words.chances}: ${label}`,
    };
    return button(`kind${kind}`, choose, traits, kind === undefined ? label : symbols(kind));
  }

  /** @param {string} name @param {number[]} cells */
  #describe(name, cells) {
    const { frame, words } = this;
    const { pieces, turns = [], chances, better = [] } = this.#scene;
    const [cell] = cells;
    const turn = turns.find((it) => it.text === name);
    const piece = cells.length === 1 ? (pieces?.[cell] ?? null) : null;
    const hasRegions = frame.kinds.length > 1;
    const percents = cells.length === 1 && !turn ? (chances?.percents ?? []) : [];
    // A cell tells of the window whose top left corner it is, where windows have no spots.
    const corner = turns.find((it) => it !== turn && cells.length === 1 && it.cells[0] === cell);
    return [
      piece !== null &&
        (hasRegions ? words.region(frame.kinds[piece]) : words.ship(piece + words.firstShip)),
      turn && said(turn.answer, frame, words),
      turn?.mark === "hit" && turns.at(-1)?.wrecks.includes(cell) && words.sunk,
      ...percents.map((all, kind) => `${hasRegions ? `${frame.kinds[kind]} ` : ""}${all[cell]}%`),
      corner && `${corner.text}: ${said(corner.answer, frame, words)}`,
      String(better) === String(cells) && words.advised,
    ].filter(Boolean);
  }

  /** @param {number} span */
  #layGrid(span) {
    const hadFocus = this.#grid.contains(document.activeElement);
    const last = this.#spots.find((spot) => spot.node.tabIndex === 0) ?? { x: 0, y: 0 };
    const overlap = Math.max(span - 1, 0);
    const [width, height] = [this.frame.width - overlap, this.frame.height - overlap];
    this.#span = span;
    this.#spots = [];
    this.#grid.role = span ? "grid" : "table";
    this.#grid.classList.toggle("windows", span === 2);
    /** @param {number} y */
    const row = (y) => Array.from({ length: width }, (_, x) => this.#spot(x, y));
    fill(
      this.#grid,
      ...Array.from({ length: height }, (_, y) => html("div", { role: "row" }, ...row(y))),
    );
    if (span === 0) return;
    this.#spots[Math.min(last.y, height - 1) * width + Math.min(last.x, width - 1)].node.tabIndex =
      0;
    if (hadFocus) this.focus();
  }

  /** @param {number} x @param {number} y */
  #spot(x, y) {
    const { width } = this.frame;
    const cell = y * width + x;
    const isWindow = this.#span === 2;
    const cells = isWindow ? [cell, cell + 1, cell + width, cell + width + 1] : [cell];
    const name = isWindow
      ? `${columnLetter(x)}${cellName({ x: x + 1, y })},${y + 2}`
      : cellName({ x, y });
    /** @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      if (node.ariaDisabled !== "true") this.#hands.shoot?.(name, cells);
      // A finger or a mouse has painted already, as it went down.
      if (detail === 0 || this.#stroke !== cell) this.#hands.paint?.(cell, true);
      this.#stroke = undefined;
    };
    const onfocus = () => {
      for (const spot of this.#spots) spot.node.tabIndex = spot.node === node ? 0 : -1;
    };
    /** @type {HTMLElement} */
    const node = this.#span
      ? html("button", { type: "button", name, tabindex: -1, onclick, onfocus })
      : html("div", { role: "cell" });
    this.#spots.push({ x, y, name, cells, node });
    return this.#span ? html("div", { role: "gridcell" }, node) : node;
  }

  /** @param {PointerEvent} event @param {boolean} isFirst */
  #onPointer({ buttons, clientX, clientY }, isFirst) {
    const under = document.elementFromPoint(clientX, clientY);
    const cell = this.#spots.find((spot) => spot.node === under)?.cells[0];
    if (buttons !== 1 || cell === undefined || !this.#hands.paint) return;
    if (!isFirst && (this.#stroke === undefined || cell === this.#stroke)) return;
    this.#stroke = cell;
    this.#hands.paint(cell, isFirst);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const from = this.#spots.find((spot) => spot.node === event.target);
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
    const { x, y } = from;
    /** @type {Record<string, number[] | undefined>} */
    const ways = {
      ArrowLeft: [x - 1, y],
      ArrowRight: [x + 1, y],
      ArrowUp: [x, y - 1],
      ArrowDown: [x, y + 1],
      Home: [0, y],
      End: [this.frame.width - this.#span, y],
    };
    const to = ways[event.key];
    if (to) event.preventDefault();
    else this.#hands.type?.(from.cells[0], event.key);
    this.#spots.find((spot) => spot.x === to?.[0] && spot.y === to[1])?.node.focus();
  }
}
