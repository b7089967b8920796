// Begins games against a bot. Those against `learner` form a series, which it remembers.
/** @import { Kept } from "./store.js" */
/** @import { Rules } from "./types.js" */
import { newSeed } from "./ask.js";
import { create, list } from "./store.js";

export const LEARNER = "learner";

function finished() {
  return list().games.filter((game) => game.won !== undefined);
}

/** The finished games of a `series`, the oldest first. @param {string | undefined} series */
export function gamesOf(series) {
  return finished().filter((game) => series && game.series === series);
}

/** The series that last had a game finished under these rules. @param {string} game */
export function latestSeries(game) {
  return finished().findLast((kept) => kept.game === game && kept.series)?.series;
}

/** The person's wins and the bot's. @param {Kept[]} games @returns {[number, number]} */
export function score(games) {
  const won = games.filter((game) => game.won).length;
  return [won, games.length - won];
}

/**
 * Keeps a new game, and returns its id. In a series the start alternates.
 * @param {Rules} rules
 * @param {Pick<Kept, "bot" | "isOnPaper" | "series">} choices
 */
export function begin({ name: game, remembered }, { bot, isOnPaper, series }) {
  const seed = newSeed();
  if (bot !== LEARNER) return create({ kind: "play", game, bot, isOnPaper, seed });
  const earlier = gamesOf(series);
  const memory = earlier.slice(-remembered).flatMap((kept) => kept.saved ?? []);
  const starts = earlier.length % 2 === 0;
  return create({
    kind: "play",
    game,
    bot,
    isOnPaper,
    seed,
    series: series ?? seed,
    memory,
    starts,
  });
}
