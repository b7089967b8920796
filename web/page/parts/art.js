// The picture of a board. Every sign has a shape of its own, so that none rests on its hue.
/** @import { Chances, Frame, Pieces, Turn } from "../types.js" */
import { svg } from "./dom.js";

/** The side of a cell, and the room for the letters and numbers around the board. */
export const CELL = 10;
export const MARGIN = 6;

/** By region, in a square from -1 to 1. */
const SYMBOLS = [
  "M0-.9a.9.9 0 1 0 .01 0z",
  "M0-1 1.05.85h-2.1z",
  "M-.8-.8h1.6v1.6h-1.6z",
  "M0-1.1 1 0 0 1.1-1 0z",
  "M-.3-1h.6v.7h.7v.6h-.7v.7h-.6v-.7h-.7v-.6h.7z",
  "M0 1-1.05-.85h2.1z",
];
const CROSS = "M-1.7-1.7l3.4 3.4m0-3.4l-3.4 3.4";

/**
 * @typedef {object} Scene What a board shows.
 * @property {Pieces | null} [pieces]
 * @property {Turn[]} [turns]
 * @property {Chances | null} [chances]
 * @property {number} [kind] The one region whose chances are shown, in place of the likeliest.
 * @property {number[]} [latest] The cells of the shot that was just made,
 * @property {number[]} [aimed] those of the one that is about to be,
 * @property {number[]} [better] and those of an advised one.
 * @property {number[]} [faults]
 * @property {number} [firstShip] The number that is shown for the first ship of a named fleet.
 */

/** The region of each of a window's four cells, in order. @param {string} answer */
export function regionsIn(answer) {
  return answer.split(",").flatMap((count, region) => Array(Number(count)).fill(region));
}

/** The place in the fleet of the ship that an answer names, if any. @param {string} answer */
export function shipIn(answer) {
  const found = answer.match(/ship (\d+)$/);
  return found && Number(found[1]);
}

/** @param {number} region @param {number} x @param {number} y @param {number} size */
function symbol(region, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size})`;
  return svg("path", { class: `symbol region${region}`, d: SYMBOLS[region], transform });
}

/** The symbols of some regions in a line of text. @param {number[]} regions */
export function symbols(...regions) {
  const traits = { class: "symbols", viewBox: `0 0 ${3 * regions.length} 3`, "aria-hidden": true };
  return svg(
    "svg",
    traits,
    ...regions.map((region, at) => symbol(region, 3 * at + 1.5, 1.5, 1.15)),
  );
}

/** The middle of some cells. @param {Frame} frame @param {number[]} cells */
function middle({ width }, ...cells) {
  /** @param {(cell: number) => number} of */
  const mean = (of) => (cells.reduce((sum, cell) => sum + of(cell), 0) / cells.length + 0.5) * CELL;
  return { x: mean((cell) => cell % width), y: mean((cell) => Math.floor(cell / width)) };
}

/** A square around some cells. @param {Frame} frame @param {number[]} cells @param {string} name */
function square(frame, cells, name, inset = 0, rx = 0) {
  const { x, y } = middle(frame, ...cells);
  const side = Math.sqrt(cells.length) * CELL - 2 * inset;
  const corner = { x: x - side / 2, y: y - side / 2 };
  return svg("rect", { class: name, ...corner, width: side, height: side, rx });
}

/**
 * A path with a `stroke` from each cell to its right and its lower neighbour.
 * @param {Frame} frame
 * @param {Pieces} pieces
 * @param {(own: number | null, other: number | null, isAcross: boolean) => string} stroke
 */
function betweenCells(frame, pieces, stroke) {
  const strokes = pieces.map((own, cell) => {
    const { x, y } = middle(frame, cell);
    const across = (cell + 1) % frame.width > 0 && stroke(own, pieces[cell + 1], true);
    const down =
      cell + frame.width < pieces.length && stroke(own, pieces[cell + frame.width], false);
    return [across, down].map((path) => (path ? `M${x} ${y}${path}` : "")).join("");
  });
  return strokes.join("");
}

/** @param {Frame} frame @param {Pieces} pieces */
function ships(frame, pieces) {
  const ends = pieces.map((piece, cell) => {
    const { x, y } = middle(frame, cell);
    return piece === null ? "" : `M${x} ${y}h0`;
  });
  const joints = betweenCells(frame, pieces, (own, other, isAcross) =>
    own !== null && own === other ? `${isAcross ? "h" : "v"}${CELL}` : "",
  );
  return ["hull", "deck"].map((name) => svg("path", { class: name, d: ends.join("") + joints }));
}

/** @param {Frame} frame @param {Pieces} pieces */
function regions(frame, pieces) {
  const tiles = pieces.flatMap((region, cell) => {
    if (region === null) return [];
    const { x, y } = middle(frame, cell);
    return [square(frame, [cell], `tile region${region}`), symbol(region, x, y, 1.7)];
  });
  const borders = betweenCells(frame, pieces, (own, other, isAcross) =>
    own !== null && other !== null && own !== other ? (isAcross ? "m5-5v10" : "m-5 5h10") : "",
  );
  return [...tiles, svg("path", { class: "border", d: borders })];
}

/** @param {Frame} frame @param {Scene} scene */
function heat(frame, { chances, kind, pieces, turns = [] }) {
  const percents = chances?.percents ?? [];
  const hasRegions = percents.length > 1;
  const isShot = new Set(turns.flatMap((turn) => (turn.mark === "reading" ? [] : turn.cells)));
  const open = (percents[0] ?? []).flatMap((_, cell) => {
    const each = percents.map((cells) => cells[cell]);
    const region = kind ?? each.indexOf(Math.max(...each));
    const isTaken = isShot.has(cell) || (pieces?.[cell] ?? null) !== null;
    // A region that leads by no more than the sampling's margin is not the likeliest.
    const isEven = hasRegions && each[region] <= 100 / each.length + (chances?.margin ?? 0);
    return isTaken || each[region] === 0 || (isEven && kind === undefined)
      ? []
      : [{ cell, region, percent: each[region] }];
  });
  // A ship's chances are mostly low, so the highest gets the full shade.
  const full = hasRegions ? 100 : Math.max(...open.map((it) => it.percent));
  return open.flatMap(({ cell, region, percent }) => {
    const { x, y } = middle(frame, cell);
    const shade = square(frame, [cell], `heat ${hasRegions ? `region${region}` : ""}`, 0.15);
    shade.style.setProperty("--share", String((percent / full) ** 2));
    const figure = svg("text", { class: "figure", x, y: y + (hasRegions ? 1.5 : 0) }, `${percent}`);
    return hasRegions ? [shade, symbol(region, x, y - 1.8, 1.1), figure] : [shade, figure];
  });
}

/** @param {Frame} frame @param {Turn} turn @param {Scene} scene */
function sign(frame, { cells, mark, answer }, { turns, firstShip = 0 }) {
  const { x, y } = middle(frame, ...cells);
  const shown = turns?.at(-1)?.wrecks.includes(cells[0]) ? "sunk" : mark;
  const ship = shipIn(answer);
  const face = ship === null ? svg("path", { d: CROSS }) : svg("text", {}, `${ship + firstShip}`);
  const parts = {
    miss: () => [svg("circle", { r: 1.3 })],
    hit: () => [svg("circle", { r: 3.5 }), face],
    sunk: () => [svg("rect", { x: -4.2, y: -4.2, width: 8.4, height: 8.4, rx: 1.2 }), face],
    reading: () => [
      svg("rect", { x: -4.8, y: -1.7, width: 9.6, height: 3.4, rx: 1.7 }),
      ...regionsIn(answer).map((region, at) => symbol(region, 2.1 * at - 3.15, 0, 0.92)),
    ],
  };
  return svg("g", { class: `sign ${shown}`, transform: `translate(${x} ${y})` }, ...parts[shown]());
}

/** The letters above the board and the numbers beside it. @param {Frame} frame */
export function coordinates({ width, height }) {
  const letters = Array.from({ length: width }, (_, x) =>
    svg("text", { x: (x + 0.5) * CELL, y: -MARGIN / 2 }, columnLetter(x)),
  );
  const numbers = Array.from({ length: height }, (_, y) =>
    svg("text", { x: -0.55 * MARGIN, y: (y + 0.5) * CELL }, `${y + 1}`),
  );
  return svg("g", { class: "coordinates" }, ...letters, ...numbers);
}

/** @param {number} x */
export function columnLetter(x) {
  return String.fromCharCode("A".charCodeAt(0) + x);
}

/** @param {Frame} frame @param {Scene} scene */
export function picture(frame, scene) {
  const { pieces, turns = [] } = scene;
  const [width, height] = [frame.width * CELL, frame.height * CELL];
  const blank = Array(frame.width * frame.height).fill(null);
  const lines = betweenCells(frame, blank, (_, __, isAcross) =>
    isAcross ? "m5-5v10" : "m-5 5h10",
  );
  const hasRegions = frame.kinds.length > 1;
  /** @param {"latest" | "aimed" | "better"} name */
  const ring = (name) =>
    scene[name]?.length &&
    square(frame, scene[name], name, name === "latest" && hasRegions ? 1.2 : 0.3, 1.6);
  return [
    svg("rect", { class: hasRegions ? "land" : "sea", width, height }),
    svg("path", { class: "lines", d: lines }),
    ...heat(frame, scene),
    ...(pieces ? (hasRegions ? regions : ships)(frame, pieces) : []),
    svg("rect", { class: "rim", width, height, rx: 0.6 }),
    ...[ring("latest"), ring("better"), ring("aimed")].flatMap((it) => it || []),
    ...turns.map((turn) => sign(frame, turn, scene)),
    ...(scene.faults ?? []).map((cell) => square(frame, [cell], "fault", 0.4, 1.6)),
  ];
}

/** A small board that is only an ornament. @param {Frame} frame @param {Scene} scene */
export function thumbnail(frame, scene) {
  const viewBox = `-1 -1 ${frame.width * CELL + 2} ${frame.height * CELL + 2}`;
  return svg("svg", { class: "art", viewBox, "aria-hidden": true }, ...picture(frame, scene));
}
