// What each move lost and what was luck, filled in as it is worked out. A move can be tried again.
/** @import { Stage } from "../main.js" */
/** @import { Kept } from "../store.js" */
/** @import { Chances, Judged, Retried, Review, Table } from "../types.js" */
import { ask, PERSON, written } from "../ask.js";
import { Board } from "../parts/board.js";
import { button, fill, html, icon } from "../parts/dom.js";
import { heading, layOut, restoreAnswers, sideNames } from "../parts/telling.js";
import { words } from "../words.js";
import { isMistake, moveCard, moveRow, totalsCard } from "./figures.js";

/** @param {Stage} stage @param {Kept} kept @param {number} side */
export async function review(stage, { id, game, saved, turns = [] }, side) {
  const table = await (saved ? ask("open", { saved }) : ask("transcribe", { game, turns }));
  restoreAnswers(table, turns);
  await new ReviewScreen(stage, id, table, side in table.sides ? side : 0).workOut();
}

/** Whether there is a better shot to find. @param {Judged} judged */
function canRetry({ grade, why, better }) {
  return grade !== "best" && why !== "gaveUp" && better.cells.length > 0;
}

class ReviewScreen {
  /** @type {Review} */
  review = { moves: [], totals: null };
  /** The move that is shown, from 0. */
  at = 0;
  isRetrying = false;
  /** @type {Retried | null} */
  retried = null;
  /** By move. @type {(Chances | null | undefined)[]} */
  chances = [];
  isFindingChances = false;
  totals = html("section", { class: "totals" });
  steps = html("div", { class: "actions steps" });
  detail = html("div", { class: "detail", "aria-live": "polite" });
  actions = html("div", { class: "actions" });
  rows = html("tbody");

  /** @param {Stage} stage @param {string} id @param {Table} table @param {number} side */
  constructor({ signal, show }, id, table, side) {
    const names = sideNames(table);
    this.signal = signal;
    this.table = table;
    this.side = side;
    this.hunt = table.sides[side];
    this.count = table.order.filter((mover) => mover === side).length;
    this.board = new Board(table.rules.frame, words.beforeMove, words);
    const other = names[1 - side];
    const heads = words.columns.map((head) => html("th", { scope: "col" }, head));
    const list = html(
      "table",
      { class: "judged" },
      html("thead", {}, html("tr", {}, ...heads)),
      this.rows,
    );
    const links = [
      html("a", { class: "button", href: `#/game/${id}` }, words.backToGame),
      other &&
        html(
          "a",
          { class: "button", href: `#/review/${id}/${1 - side}` },
          `${words.review}: ${other}`,
        ),
    ];
    this.draw();
    show(
      heading(
        this.hunt.name === PERSON ? words.review : `${words.review}: ${names[side]}`,
        table.rules,
      ),
      this.totals,
      layOut([this.steps, this.board.element], this.detail, this.actions, list),
      html("p", { class: "aside footnote" }, words.method(words.levels[2])),
      html("div", { class: "actions" }, ...links),
    );
  }

  async workOut() {
    const { table, side } = this;
    while (!this.review.totals && !this.signal.aborted) {
      const step = ask("review", { saved: table.saved, side, review: this.review });
      this.review = await step;
      const { length } = this.review.moves;
      // Only what is new, so that the rest stays still under a finger.
      for (const at of [length - 2, length - 1].filter((at) => at >= 0)) this.drawRow(at);
      if (this.at >= length - 2 || this.review.totals) this.draw();
      else this.drawTotals();
    }
  }

  /** @param {number} at */
  go(at, isRetrying = false) {
    const before = this.at;
    this.at = Math.max(0, Math.min(this.count - 1, at));
    this.isRetrying = isRetrying;
    this.retried = null;
    for (const row of [before, this.at]) this.drawRow(row);
    this.draw();
    if (isRetrying) this.board.focus();
  }

  /** @param {string} choice */
  async retry(choice) {
    const { table, side, at, board } = this;
    if (board.element.ariaBusy === "true") return;
    board.element.ariaBusy = "true";
    const retried = await ask("retry", { saved: table.saved, side, turn: at, choice }).finally(
      () => {
        board.element.ariaBusy = "false";
      },
    );
    if (this.at !== at || !this.isRetrying) return;
    this.retried = retried;
    this.draw();
  }

  /** One request at a time, so that quick steps leave no queue behind. */
  async findChances() {
    if (this.isFindingChances) return;
    this.isFindingChances = true;
    while (this.chances[this.at] === undefined && !this.signal.aborted) {
      const { at } = this;
      const turns = written(this.hunt.turns.slice(0, at));
      this.chances[at] = (
        await ask("advise", { game: this.table.rules.spec, turns, hint: false })
      ).chances;
      this.drawBoard();
    }
    this.isFindingChances = false;
  }

  draw() {
    const { at, count, isRetrying, retried } = this;
    /** @type {Judged | undefined} */
    const judged = this.review.moves[at];
    /** @param {"back" | "next"} name @param {number} to */
    const step = (name, to) =>
      button(
        name,
        () => this.go(to),
        { title: words.transport[name], "aria-disabled": to < 0 || to >= count },
        icon(name),
      );
    fill(
      this.steps,
      step("back", at - 1),
      html("b", {}, words.moveOf(Math.min(at + 1, count), count)),
      step("next", at + 1),
    );
    const own = judged
      ? moveCard(this.table.rules, this.hunt, this.hunt.turns[at], judged)
      : html("p", {}, words.working);
    const task = words.findBetter + (at in this.hunt.turns ? ` ${words.dashedWasPlayed}` : "");
    const again =
      retried && moveCard(this.table.rules, this.hunt, retried.shot, retried.judged, judged);
    fill(
      this.detail,
      isRetrying ? (again ?? html("p", { class: "verdict" }, task)) : count > 0 && own,
    );
    fill(
      this.actions,
      judged &&
        canRetry(judged) &&
        button(
          "retry",
          () => this.go(at, !isRetrying),
          {},
          isRetrying ? words.showAnswer : words.tryAgain,
        ),
      this.mistakeButton(),
    );
    this.drawTotals();
    this.drawBoard();
    // The first move's figures come first.
    if (judged) this.findChances();
  }

  mistakeButton() {
    const { moves } = this.review;
    const mistakes = [...moves.keys()].filter((at) => isMistake(moves[at]) && canRetry(moves[at]));
    const next = mistakes.find((at) => at > this.at) ?? mistakes[0];
    return (
      next !== undefined &&
      button("mistake", () => this.go(next, true), { class: "main" }, words.nextMistake)
    );
  }

  drawTotals() {
    const { moves, totals } = this.review;
    const bar = html("progress", {
      max: this.count + 1,
      value: moves.length,
      "aria-label": words.working,
    });
    fill(this.totals, ...totalsCard(totals, this.hunt), !totals && bar);
  }

  drawBoard() {
    const { at, hunt, retried } = this;
    const turns = hunt.turns.slice(0, at);
    if (this.isRetrying) {
      const scene = { turns, latest: retried?.shot.cells, aimed: hunt.turns[at]?.cells };
      return this.board.show(scene, { shoot: (shot) => this.retry(shot) });
    }
    const claim = at === hunt.turns.length ? hunt.claim : null;
    const better = this.review.moves[at]?.better.cells;
    this.board.show({
      pieces: claim,
      turns,
      chances: this.chances[at],
      latest: hunt.turns[at]?.cells,
      better,
    });
  }

  /** @param {number} at */
  drawRow(at) {
    const judged = this.review.moves[at];
    if (!judged) return;
    const row = this.rows.children[at] ?? this.rows.appendChild(html("tr"));
    const open = () => {
      this.go(at);
      this.steps.scrollIntoView({ block: "nearest" });
    };
    row.ariaCurrent = String(at === this.at);
    fill(row, ...moveRow(this.table.rules, this.hunt, at, judged, open));
  }
}
