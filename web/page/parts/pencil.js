// Paints ships or regions on a board: one's own, or the pencil marks on a rival's.
/** @import { Pieces, Rules } from "../types.js" */
/** @import { Hands } from "./board.js" */
import { words } from "../words.js";
import { symbols } from "./art.js";
import { button, html, icon } from "./dom.js";

/** @param {Rules} rules @returns {Pieces} */
export function blank({ frame }) {
  return Array(frame.width * frame.height).fill(null);
}

/** The hull of a ship, of which so many cells are `filled`. @param {number} size @param {number} filled */
export function hull(size, filled) {
  const cells = Array.from({ length: size }, (_, at) =>
    html("i", { class: at < filled && "filled" }),
  );
  return html("span", { class: "vessel", "aria-hidden": true }, ...cells);
}

export class Pencil {
  /** The piece that it paints, or null for the rubber. @type {number | null} */
  brush = 0;
  /** Whether this stroke rubs out, as one does that begins on its own piece. */
  #isRubbing = false;

  /**
   * @param {Rules} rules
   * @param {Pieces | undefined} pieces
   * @param {() => void} onChange
   */
  constructor(rules, pieces, onChange) {
    this.rules = rules;
    this.pieces = blank(rules);
    this.onChange = onChange;
    this.take(pieces);
  }

  /** Takes over these `pieces`, and picks up the first that is not whole. @param {Pieces} [pieces] */
  take(pieces = []) {
    /** @param {number | null | undefined} piece */
    const known = (piece) =>
      typeof piece === "number" && piece in this.rules.pieces ? piece : null;
    this.pieces = this.pieces.map((_, cell) => known(pieces[cell]));
    if (this.rules.game === "battleship") this.brush = this.#unfinished() ?? this.brush;
  }

  /** @param {number} piece */
  count(piece) {
    return this.pieces.filter((it) => it === piece).length;
  }

  /** The cells that are still to be painted. */
  get left() {
    const needed = this.rules.pieces.reduce((sum, size) => sum + size);
    return needed - this.pieces.filter((piece) => piece !== null).length;
  }

  get isBlank() {
    return this.pieces.every((piece) => piece === null);
  }

  /** @returns {Hands} */
  get hands() {
    return {
      paint: (cell, isFirst) => this.#paint(cell, isFirst),
      type: (cell, key) => {
        const piece = Number(key) - 1;
        if (key === "Delete" || key === "Backspace") this.#put(cell, null);
        if (this.rules.game !== "lap" || !(piece in this.rules.pieces)) return;
        this.brush = piece;
        this.#put(cell, piece);
      },
    };
  }

  #unfinished() {
    const piece = this.rules.pieces.findIndex((size, at) => this.count(at) < size);
    return piece < 0 ? null : piece;
  }

  /** @param {number} cell @param {boolean} isFirst */
  #paint(cell, isFirst) {
    const there = this.pieces[cell];
    const hasShips = this.rules.game === "battleship";
    if (isFirst) {
      if (hasShips && there === null) this.#leaveShip(cell);
      // A touch on any ship takes it up again. A whole one stays in hand until the stroke ends.
      if (hasShips) this.brush = there ?? this.#next();
      this.#isRubbing = this.brush === null || there === this.brush;
    }
    if (this.brush === null || this.#isRubbing) {
      if (this.brush === null || there === this.brush) this.#put(cell, null);
    } else if (!hasShips || (there === null && !this.#isWhole(this.brush))) {
      this.#put(cell, this.brush);
    }
  }

  /** A ship that is left short for a far `cell` was meant as a smaller one. @param {number} cell */
  #leaveShip(cell) {
    const { frame, pieces: sizes } = this.rules;
    const ship = this.#next();
    /** @param {number} other */
    const isBeside = (other) =>
      Math.abs((other % frame.width) - (cell % frame.width)) +
        Math.abs(Math.floor(other / frame.width) - Math.floor(cell / frame.width)) ===
      1;
    const smaller = sizes.findIndex((size, at) => size === this.count(ship) && !this.count(at));
    if (smaller < 0 || this.pieces.some((piece, at) => piece === ship && isBeside(at))) return;
    this.pieces = this.pieces.map((piece) => (piece === ship ? smaller : piece));
  }

  /** @param {number} piece */
  #isWhole(piece) {
    return this.count(piece) >= this.rules.pieces[piece];
  }

  /** The ship that a new stroke paints. */
  #next() {
    const brush = this.brush ?? 0;
    return this.#isWhole(brush) ? (this.#unfinished() ?? brush) : brush;
  }

  /** @param {number} cell @param {number | null} piece */
  #put(cell, piece) {
    this.pieces[cell] = piece;
    this.onChange();
  }

  /**
   * A button for each piece. Regions also have a rubber.
   * @param {() => void} onChoice
   * @param {boolean} isInHand
   */
  palette(onChoice, isInHand = true) {
    const { game, pieces, frame } = this.rules;
    const hasShips = game === "battleship";
    const current = hasShips ? this.#next() : this.brush;
    /** @param {number | null} brush @param {string} label @param {(Node | string)[]} face */
    const tool = (brush, label, ...face) => {
      const choose = () => {
        this.brush = brush;
        // To choose a whole ship is to lift it off the board.
        if (hasShips && brush !== null && this.#isWhole(brush)) {
          this.pieces = this.pieces.map((piece) => (piece === brush ? null : piece));
          this.onChange();
        }
        onChoice();
      };
      const traits = {
        "aria-pressed": isInHand && brush === current,
        "aria-label": label,
        title: label,
      };
      return button(`brush${brush}`, choose, traits, ...face);
    };
    const tools = pieces.map((size, piece) => {
      const count = `${this.count(piece)}/${size}`;
      if (hasShips)
        return tool(piece, `${words.ship(piece + 1)}, ${count}`, hull(size, this.count(piece)));
      const name = html("b", {}, symbols(piece), frame.kinds[piece]);
      return tool(
        piece,
        `${words.region(frame.kinds[piece])} ${count}`,
        name,
        " ",
        html("small", {}, count),
      );
    });
    return hasShips ? tools : [...tools, tool(null, words.rubber, icon("rubber"))];
  }
}
