// Help with a game on paper: the person tells each shot and its answer.
/** @import { Stage } from "../main.js" */
/** @import { Kept } from "../store.js" */
/** @import { Rules, Turn } from "../types.js" */
import { ask, Refusal, written } from "../ask.js";
import { answerPad } from "../parts/answers.js";
import { Board } from "../parts/board.js";
import { button, fill, html, icon } from "../parts/dom.js";
import { announce, dismiss } from "../parts/notices.js";
import { fleet, heading, layOut, reviewLink, saveButton, turnLine } from "../parts/telling.js";
import { basis } from "../parts/viewer.js";
import { load, onChange, update } from "../store.js";
import { words } from "../words.js";

/** @param {Stage} stage @param {Kept} kept @param {Rules} rules */
export async function paper({ signal, show, reopen }, { id, game, turns: told = [] }, rules) {
  let advice = await ask("advise", { game, turns: told, hint: true });
  /** The shot that the next answer belongs to. @type {{ text: string, cells: number[] } | null} */
  let aimed = advice.next;
  const board = new Board(rules.frame, words.hiddenBoard, words);
  const [status, below] = [html("div", { class: "status" }), html("div", { class: "below" })];
  const [question, actions] = [html("h2"), html("div", { class: "actions" })];
  const log = html("ol", { class: "log", "aria-label": words.moves });
  const pad = answerPad(rules, async (answer) => {
    const at = advice.turns.findIndex(({ text }) => text === aimed?.text);
    const turn = `${aimed?.text} ${answer}`;
    await change(at < 0 ? [...told, turn] : told.with(at, turn));
  });
  const asking = html("div", { class: "asking" }, question, pad);

  /** Keeps these `turns`, unless they contradict each other. @param {string[]} turns */
  const change = async (turns) => {
    if (board.element.ariaBusy === "true") return;
    const before = aimed;
    board.element.ariaBusy = asking.ariaBusy = "true";
    const found = await ask("advise", { game, turns, hint: true }).finally(() => {
      board.element.ariaBusy = asking.ariaBusy = "false";
    });
    if (turns.length >= told.length && found.chances?.percents.length === 0) {
      throw new Refusal({ kind: "contradiction", message: "" });
    }
    if (String(load(id).turns) !== String(told)) return reopen();
    advice = found;
    // A shot that was tapped meanwhile is the one that the next answer is meant for.
    if (aimed?.text === before?.text) aimed = found.next;
    told = written(found.turns);
    update(id, { turns: told });
    dismiss();
    draw();
    announce(`${log.lastChild?.textContent ?? ""}. ${status.textContent}`);
  };
  /** @param {string} text @param {number[]} cells */
  const shoot = (text, cells) => {
    aimed = { text, cells };
    draw();
    announce(question.textContent ?? "");
    asking.scrollIntoView({ block: "nearest" });
  };
  /** @param {Turn} turn */
  const corrector = (turn) => {
    const traits = { "aria-pressed": turn.text === aimed?.text };
    return button(turn.text, () => shoot(turn.text, turn.cells), traits, turnLine(rules, turn));
  };
  const draw = () => {
    const { turns, next, chances, isSolved } = advice;
    const certain = next?.pieces;
    const isDone = isSolved || Boolean(certain);
    const scene = { pieces: certain, turns, chances: isDone ? null : chances, better: next?.cells };
    board.show(
      { ...scene, aimed: aimed?.text === next?.text ? [] : aimed?.cells },
      isDone ? {} : { shoot },
    );
    const headline = html("b", {}, isSolved ? words.allSunk : words.advice(next));
    fill(
      status,
      html("p", { class: "mine" }, headline, " ", html("span", {}, words.shots(turns.length))),
    );
    fill(
      below,
      !isDone && html("p", { class: "basis" }, `${words.chancesShown} ${basis(chances, words)}`),
      fleet(rules, advice.afloat),
    );
    pad.querySelector(".faulty")?.remove();
    asking.hidden = isDone && aimed === next;
    question.textContent = words.whatAnswer(aimed?.text ?? "");
    fill(log, ...turns.map((turn) => html("li", {}, corrector(turn))));
    fill(
      actions,
      button(
        "undo",
        () => told.length && change(told.slice(0, -1)),
        { "aria-disabled": !told.length },
        icon("undo"),
        words.undo,
      ),
      told.length > 0 && saveButton(() => ask("transcribe", { game, turns: told })),
      told.length > 0 && reviewLink(id, 0, words.review),
    );
  };
  draw();
  onChange(id, reopen, signal);
  show(
    heading(words.modes.paper[0], rules),
    status,
    layOut(
      [board.element],
      asking,
      below,
      actions,
      html("p", { class: "aside" }, words.howToTell),
      log,
    ),
  );
}
