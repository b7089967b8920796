// How a person's game has ended, and what may follow it.
/** @import { Kept } from "../store.js" */
/** @import { Table } from "../types.js" */
import { button, html, icon } from "../parts/dom.js";
import { gameName, reviewLink, saveButton, sideNames } from "../parts/telling.js";
import { begin, gamesOf, score } from "../series.js";
import { words } from "../words.js";

/** @param {Kept} kept @param {Table} table @param {number} me */
export function outcome(kept, table, me) {
  const won = table.winner === me;
  const decider = table.sides.findIndex((side) => side.ending !== "unfinished");
  const { ending, turns } = table.sides[decider];
  const deed = words.deed(ending, turns.length);
  const isDaily = kept.kind === "daily";
  const again = () => {
    location.hash = `#/game/${begin(table.rules, kept)}`;
  };
  const next = kept.series ? words.nextGame : words.playAgain;
  const result = isDaily && dailyResult(kept, deed);
  return html(
    "section",
    { class: `outcome ${won ? "won" : "lost"}` },
    html("h2", { tabindex: -1 }, words.headline(won, isDaily)),
    result ? result.text : html("p", {}, `${sideNames(table)[decider]}: ${deed}`),
    kept.series && html("p", {}, words.seriesScore(...score(gamesOf(kept.series)))),
    html(
      "div",
      { class: "actions" },
      reviewLink(kept.id, me, words.review),
      result ? result.copier : button("again", again, {}, next),
      saveButton(() => table),
    ),
  );
}

/**
 * Only counts. The order of hits and misses would give the board away to one who knows the shots.
 * @param {Kept} kept
 * @param {string} deed
 */
function dailyResult({ game, date, hints = 0 }, deed) {
  const isPublic = !["127.0.0.1", "localhost"].includes(location.hostname);
  const address = isPublic ? `\n${new URL("#/new/daily", location.href)}` : "";
  const lines = `fogbench · ${date}\n${gameName(game)}: ${deed} · ${words.hints(hints)}${address}`;
  const label = html("span", { "aria-live": "polite" }, words.copyResult);
  const copy = async () => {
    await navigator.clipboard.writeText(lines);
    label.textContent = words.copied;
  };
  // Over plain HTTP there is no clipboard, and the text must be selected.
  const copier = isSecureContext && button("copy", copy, {}, icon("copy"), label);
  return { text: html("pre", {}, lines), copier };
}
