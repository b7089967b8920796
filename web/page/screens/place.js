// Makes the person's own board, and then begins the game.
/** @import { Stage } from "../main.js" */
/** @import { Kept } from "../store.js" */
/** @import { Rules } from "../types.js" */
import { ask, newSeed, Refusal } from "../ask.js";
import { Board } from "../parts/board.js";
import { button, fill, html, icon } from "../parts/dom.js";
import { explain } from "../parts/notices.js";
import { Pencil } from "../parts/pencil.js";
import { heading, layOut } from "../parts/telling.js";
import { load, onChange, update } from "../store.js";
import { words } from "../words.js";

/** The cells at which a board is refused. @param {unknown} error @param {Rules} rules */
export function faultsOf(error, { frame }) {
  return error instanceof Refusal ? error.cells.map(([x, y]) => y * frame.width + x) : [];
}

/** @param {Stage} stage @param {Kept} kept @param {Rules} rules */
export async function place({ signal, show, reopen }, kept, rules) {
  const { id, game, bot = "", seed = "", starts, memory = [] } = kept;
  /** @param {string} [board] */
  const begin = async (board) => {
    const { saved } = await ask("start", { game, bot, seed, board, starts, memory });
    if (!load(id).saved) update(id, { saved, draft: undefined });
    if (!signal.aborted) reopen();
  };
  if (kept.isOnPaper) return begin();

  const board = new Board(rules.frame, words.yourBoard, words);
  const palette = html("div", { class: "palette", role: "group", "aria-label": words.tools });
  const verdict = html("p", { class: "verdict", role: "status" });
  const pencil = new Pencil(rules, kept.draft, () => {
    update(id, { draft: pencil.pieces });
    check();
  });
  /** @type {number[]} */
  let faults = [];
  const draw = () => {
    board.show({ pieces: pencil.pieces, faults }, pencil.hands);
    fill(palette, ...pencil.palette(draw));
  };
  /** The board's text if it is legal. Of an unfinished one, only what is wrong already is told. */
  const check = async () => {
    const pieces = [...pencil.pieces];
    draw();
    const [text, error] = await ask("check", { game, pieces }).then(
      (text) => [text, null],
      (error) => [null, error],
    );
    if (String(pieces) !== String(pencil.pieces)) return null;
    const isEarly = pencil.left > 0 && [null, "fleet"].includes(error?.kind);
    faults = faultsOf(error, rules);
    verdict.textContent = text
      ? words.boardReady
      : isEarly
        ? words.cellsLeft(pencil.left)
        : explain(error);
    verdict.className = `verdict ${text ? "sound" : isEarly ? "" : "faulty"}`;
    start.ariaDisabled = String(!text);
    draw();
    return text;
  };
  /** @param {import("../types.js").Pieces} pieces */
  const take = (pieces) => {
    pencil.take(pieces);
    pencil.onChange();
  };
  const random = async () => take(await ask("draw", { game, seed: newSeed() }));
  const start = button(
    "start",
    () => check().then((text) => text && begin(text)),
    { class: "main" },
    words.begin,
  );
  await check();
  onChange(id, reopen, signal);
  show(
    heading(words.placeTitle[rules.game], rules),
    layOut(
      [board.element],
      palette,
      verdict,
      html(
        "div",
        { class: "actions" },
        button("random", random, {}, icon("dice"), words.randomBoard),
        button("clear", () => take([]), {}, words.clear),
        start,
      ),
      html("p", { class: "aside" }, words.howToPlace[rules.game]),
    ),
  );
}
