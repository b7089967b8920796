// A game against a bot, or the daily board. The kept game is the truth, and the screen follows it.
/** @import { Stage } from "../main.js" */
/** @import { Kept } from "../store.js" */
/** @import { Advice, Choice, Table } from "../types.js" */
import { ask, PERSON, Refusal, written } from "../ask.js";
import { answerPad } from "../parts/answers.js";
import { thumbnail } from "../parts/art.js";
import { Board } from "../parts/board.js";
import { button, fill, html, icon } from "../parts/dom.js";
import { agrees, announce, dialog, dismiss, explain } from "../parts/notices.js";
import { Pencil } from "../parts/pencil.js";
import {
  fleet,
  heading,
  layOut,
  movesOf,
  restoreAnswers,
  saveButton,
  sideNames,
  turnLine,
} from "../parts/telling.js";
import { basis } from "../parts/viewer.js";
import { load, onChange, update } from "../store.js";
import { words } from "../words.js";
import { outcome } from "./outcome.js";
import { faultsOf } from "./place.js";

/** The least milliseconds before a bot's move, so that each can be followed. */
const PAUSE = 350;

/** @param {Stage} stage @param {Kept} kept */
export async function play(stage, kept) {
  const table = await ask("open", { saved: kept.saved ?? "" });
  if (!table.sides.some((side) => side.name === PERSON)) {
    throw new Refusal({ kind: "damaged", message: "no person plays it" });
  }
  restoreAnswers(table, kept.turns);
  new Game(stage, kept, table).goOn();
}

class Game {
  /** @type {Advice | null} */
  hint = null;
  /** The bot's move at a board on paper, which waits for its answer. @type {Choice | null} */
  question = null;
  /** Why the pencil marks are no claim. @type {unknown} */
  fault = null;
  isPencilInHand = false;
  isBusy = false;
  status = html("div", { class: "status" });
  below = html("div", { class: "below" });
  palette = html("div", { class: "palette", role: "group", "aria-label": words.tools });
  actions = html("div", { class: "actions" });
  more = html("div", { class: "actions" });
  asking = html("div", { class: "asking" });
  belowOwn = html("div", { class: "below" });

  /** @param {Stage} stage @param {Kept} kept @param {Table} table */
  constructor({ signal, show }, kept, table) {
    const { rules, sides } = table;
    this.signal = signal;
    this.kept = kept;
    this.table = table;
    this.me = sides.findIndex((side) => side.name === PERSON);
    this.rival = sideNames(table)[1 - this.me];
    this.target = new Board(rules.frame, words.hiddenBoard, words);
    this.own = new Board(rules.frame, words.yourBoard, words);
    this.pencil = new Pencil(rules, kept.pencil, () => {
      update(kept.id, { pencil: this.pencil.pieces });
      this.fault = null;
      // The marks come back from under a certain board.
      if (this.hint?.next?.pieces) this.hint = null;
      this.draw();
    });
    onChange(kept.id, () => this.catchUp(), signal);
    const own = html(
      "section",
      { class: "own" },
      html("h2", {}, words.yourBoard),
      this.own.element,
      this.belowOwn,
    );
    show(
      heading(this.rival ? words.against(this.rival) : words.modes.daily[0], rules),
      this.status,
      layOut(
        [this.target.element],
        this.asking,
        this.palette,
        this.below,
        this.actions,
        this.rival && own,
        this.more,
      ),
    );
  }

  /** Takes over what another tab has done. */
  async catchUp() {
    this.kept = load(this.kept.id);
    const { saved = "", pencil } = this.kept;
    this.pencil.take(pencil);
    if (saved === this.table.saved) return this.draw();
    const table = await ask("open", { saved });
    if (saved === this.kept.saved) this.arriveAt(table);
  }

  /**
   * Keeps what a move leads to, unless another tab has moved first.
   * @param {(saved: string) => Promise<Table | null>} move
   * @param {Partial<Kept>} changes
   */
  async commit(move, changes = {}) {
    if (this.isBusy) return;
    const { id, saved } = { ...this.kept, saved: this.table.saved };
    this.isBusy = true;
    const table = await move(saved).finally(() => {
      this.isBusy = false;
    });
    if (!table) return;
    if (load(id).saved !== saved) return this.catchUp();
    const won = table.mover === null ? table.winner === this.me : undefined;
    // A finished game needs no memory, and the next has its own.
    const memory = won === undefined ? this.kept.memory : undefined;
    update(id, { ...changes, saved: table.saved, won, memory });
    this.kept = load(id);
    this.arriveAt(table);
  }

  /** @param {Table} table */
  arriveAt(table) {
    if (this.signal.aborted) return;
    const names = sideNames(table);
    restoreAnswers(table, this.kept.turns);
    const news = movesOf(table).slice(this.table.order.length);
    const wasAsking = this.asking.contains(document.activeElement);
    this.table = table;
    this.hint = this.question = this.fault = null;
    dismiss();
    fill(this.asking);
    for (const { side, text } of news) announce(`${names[side]}: ${text}`);
    this.goOn();
    if (table.mover === null) this.status.querySelector("h2")?.focus();
    else if (wasAsking) this.target.focus();
    if (wasAsking) this.status.scrollIntoView({ block: "nearest" });
  }

  /** Draws the game, and has the bot move if it is its turn. */
  async goOn() {
    const { table, kept } = this;
    this.draw();
    if (table.mover === null || table.mover === this.me) return;
    const [choice] = await Promise.all([
      ask("think", { saved: table.saved, memory: kept.memory ?? [] }),
      new Promise((resolve) => setTimeout(resolve, PAUSE)),
    ]);
    if (this.table !== table || this.signal.aborted) return;
    if (kept.isOnPaper) this.askPerson(choice);
    else await this.move(choice.text);
  }

  /** @param {string} choice */
  move(choice) {
    return this.commit((saved) => ask("play", { saved, choice }));
  }

  /** @param {string[]} turns @param {[string, boolean]} [claim] */
  tell(turns, claim) {
    /** @param {string} saved */
    const move = async (saved) => {
      const table = await ask("tell", { saved, turns, claim });
      if (table.mover !== null) return table;
      return (await agrees(words.answerEnds, words.cannotUndo, words.endGame)) ? table : null;
    };
    return this.commit(move, { turns });
  }

  /** @param {Choice} choice */
  askPerson(choice) {
    const { text, pieces } = choice;
    const turns = this.kept.turns ?? [];
    /** @param {boolean} isRight */
    const verdict = (isRight) =>
      button(
        `${isRight}`,
        () => this.tell(turns, [text, isRight]),
        {},
        isRight ? words.right : words.wrong,
      );
    const pad = pieces
      ? html("div", { class: "pad" }, verdict(true), verdict(false))
      : answerPad(this.table.rules, (answer) => this.tell([...turns, `${text} ${answer}`]));
    const question = pieces ? words.botClaims(this.rival) : words.botShoots(this.rival, text);
    this.question = choice;
    this.draw();
    fill(this.asking, html("h2", {}, question), pad);
    announce(question);
    pad.querySelector("button")?.focus();
  }

  async giveHint() {
    const { table, kept } = this;
    const turns = written(table.sides[this.me].turns);
    this.target.element.ariaBusy = "true";
    const hint = await ask("advise", { game: table.rules.spec, turns, hint: true }).finally(() => {
      this.target.element.ariaBusy = "false";
    });
    if (this.table !== table || this.hint) return;
    update(kept.id, { hints: (load(kept.id).hints ?? 0) + 1 });
    this.kept = load(kept.id);
    this.hint = hint;
    this.draw();
    announce(this.below.textContent ?? "");
    if (!hint.next?.pieces) this.target.focus(hint.next?.text);
  }

  async claim() {
    const { pieces, left } = this.pencil;
    const { spec, frame } = this.table.rules;
    try {
      if (left > 0) throw new Refusal({ kind: "unmarked", message: "" });
      const board = await ask("check", { game: spec, pieces });
      const content = [
        html("p", {}, words.claimEnds),
        thumbnail(frame, { pieces, turns: this.table.sides[this.me].turns }),
      ];
      const isSure = await dialog(words.claimThis, content, words.claim);
      if (isSure && this.table.mover === this.me) await this.move(`claim ${board}`);
    } catch (error) {
      this.fault = error;
      this.draw();
      announce(explain(error));
    }
  }

  async giveUp() {
    const isSure = await agrees(words.giveUpNow, words.givingUp, words.giveUp);
    if (isSure && this.table.mover === this.me) await this.move("resign");
  }

  draw() {
    const { table, me, hint, pencil } = this;
    const { rules, mover } = table;
    const { turns, board } = table.sides[me];
    const isOver = mover === null;
    const hasPencil = rules.game === "lap" && !isOver;
    const latest = turns.at(-1);
    const marks = hint?.next?.pieces ?? (hasPencil ? pencil.pieces : null);
    const scene = {
      pieces: isOver ? board : marks,
      turns,
      latest: isOver ? [] : latest?.cells,
      faults: faultsOf(this.fault, rules),
    };
    /** @param {string} shot */
    const shoot = (shot) => this.table.mover === me && this.move(shot);
    const hands = this.isPencilInHand ? pencil.hands : { shoot };
    this.target.show(
      { ...scene, chances: hint?.chances, better: hint?.next?.cells },
      isOver ? {} : hands,
    );
    this.drawBelow(hasPencil);
    fill(this.palette, ...(hasPencil ? this.tools() : []));
    fill(this.status, isOver ? outcome(this.kept, table, me) : this.whoseTurn());
    this.drawActions();
    if (this.rival) this.drawOwn();
  }

  /** @param {boolean} hasPencil */
  drawBelow(hasPencil) {
    const { table, me, hint, pencil } = this;
    const { rules, mover } = table;
    const { turns, claim, ending } = table.sides[me];
    const latest = turns.at(-1);
    fill(
      this.below,
      html(
        "p",
        {},
        latest ? turnLine(rules, latest) : mover === me && words.howToShoot[rules.game],
      ),
      fleet(rules, table.afloat[me]),
      hasPencil && latest && pencil.isBlank && html("p", { class: "aside" }, words.howToPencil),
      ending === "wrong_claim" &&
        html(
          "figure",
          {},
          html("figcaption", {}, words.itsClaim),
          thumbnail(rules.frame, { pieces: claim, turns }),
        ),
      hint &&
        html(
          "p",
          { class: "advice" },
          html("b", {}, words.advice(hint.next)),
          " ",
          `${words.chancesShown} ${basis(hint.chances, words)}`,
        ),
      Boolean(this.fault) && html("p", { class: "verdict faulty" }, explain(this.fault)),
    );
  }

  whoseTurn() {
    const { mover, rules, salvo, sides } = this.table;
    const isMine = mover === this.me;
    const text = isMine
      ? words.yourTurn
      : this.question
        ? words.answerIt
        : words.thinking(this.rival);
    // On a phone the person's own board is out of sight, so the rival's shot is told here too.
    const theirs = sides[1 - this.me]?.turns.at(-1);
    const brief = theirs && { ...theirs, answer: rules.isNamed ? theirs.mark : theirs.answer };
    const count = salvo ? words.salvo(...salvo) : words.shots(sides[this.me].turns.length);
    const news =
      brief && !(salvo && isMine) ? [isMine && `${this.rival}: `, turnLine(rules, brief)] : [count];
    return html(
      "p",
      { class: isMine || this.question ? "mine" : "theirs" },
      html("b", {}, text),
      html("span", {}, ...news),
    );
  }

  tools() {
    /** @param {boolean} isPencil */
    const take = (isPencil) => () => {
      this.isPencilInHand = isPencil;
      this.draw();
    };
    const traits = { "aria-pressed": !this.isPencilInHand };
    const aim = button("aim", take(false), traits, icon("aim"), html("small", {}, words.window));
    return [aim, ...this.pencil.palette(take(true), this.isPencilInHand)];
  }

  drawActions() {
    const { table, kept, hint } = this;
    const isMine = table.mover === this.me;
    /** @param {string} name @param {() => unknown} action @param {(Node | string)[]} face */
    const inTurn = (name, action, ...face) =>
      button(name, () => isMine && action(), { "aria-disabled": !isMine }, ...face);
    const certain = hint?.next?.pieces;
    const copy = () => {
      this.pencil.take(certain ?? []);
      this.pencil.onChange();
    };
    const told = kept.turns ?? [];
    const isOn = table.mover !== null;
    fill(
      this.actions,
      isOn && inTurn("hint", () => this.giveHint(), icon("bulb"), words.hint),
      certain && button("copy", copy, {}, icon("pencil"), words.pencilIn),
      isOn &&
        table.rules.game === "lap" &&
        inTurn("claim", () => this.claim(), icon("flag"), words.claim),
    );
    fill(
      this.more,
      isOn &&
        told.length > 0 &&
        button("undo", () => this.tell(told.slice(0, -1)), {}, icon("undo"), words.undoAnswer),
      isOn && kept.kind !== "daily" && saveButton(() => this.table),
      isOn && inTurn("resign", () => this.giveUp(), words.giveUp),
    );
  }

  drawOwn() {
    const { table, question } = this;
    const { turns, board, claim } = table.sides[1 - this.me];
    const latest = turns.at(-1);
    // A board on paper is known only by its answers.
    const pieces = this.kept.isOnPaper ? (question?.pieces ?? claim) : board;
    this.own.show({ pieces, turns, latest: latest?.cells, aimed: question?.cells });
    fill(
      this.belowOwn,
      latest && html("p", {}, `${this.rival}: `, turnLine(table.rules, latest)),
      fleet(table.rules, table.afloat[1 - this.me]),
    );
  }
}
