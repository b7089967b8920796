// A starter bot. In Battleship it shoots beside its hits, or else at random. In LAP it shoots
// every window, then claims a board that fits the answers.
//
// Try it in this folder, and add `--game lap` for LAP:
//
//     fogbench check --bot dir:.
//     fogbench tourney --bot mine=dir:. --bot density
//
// To make it stronger, skip the cells where no ship can be, or claim once only one board fits.

const { Hunt, run } = require("./fogbot.js");

/** @param {Hunt} hunt */
function playBattleship(hunt) {
  let wounds = []; // The hits since a ship last sank.
  for (const turn of hunt.turns) {
    if (turn.answer === "hit") wounds.push(turn.shot);
    if (turn.answer === "sunk") wounds = [];
  }
  const cells = hunt.openShots();
  const targets = cells.filter(([x, y]) =>
    wounds.some(([i, j]) => Math.abs(x - i) + Math.abs(y - j) === 1),
  );
  return { shot: hunt.pick(targets.length > 0 ? targets : cells) };
}

/** @param {Hunt} hunt */
function playLap(hunt) {
  const windows = hunt.openShots();
  if (windows.length > 0) return { shot: windows[0] };
  // A board is text, as in "1122/1122/33??/????", where "?" is a cell not yet filled in.
  const blank = Array(hunt.rules.height).fill("?".repeat(hunt.rules.width)).join("/");
  return { claim: complete(hunt, blank) };
}

/**
 * Tries each region for the first "?", and so on. Returns "" at a dead end.
 * @type {(hunt: Hunt, board: string) => string}
 */
function complete(hunt, board) {
  const regions = [1, 2, 3, 4, 5, 6].slice(0, hunt.rules.regions);
  if (!board.includes("?")) {
    return regions.every((region) => isWhole(hunt, board, region)) ? board : "";
  }
  for (const region of regions) {
    const guess = board.replace("?", String(region));
    const found = fits(hunt, guess, region) ? complete(hunt, guess) : "";
    if (found !== "") return found;
  }
  return "";
}

/**
 * Whether no window holds more of the region than its answer said.
 * @type {(hunt: Hunt, board: string, region: number) => boolean}
 */
function fits(hunt, board, region) {
  const row = hunt.rules.width + 1; // The "/" takes a place too.
  return hunt.turns.every(({ shot: [x, y], answer }) => {
    const at = y * row + x;
    const window = [board[at], board[at + 1], board[at + row], board[at + row + 1]];
    return window.filter((cell) => cell === String(region)).length <= answer[region - 1];
  });
}

/**
 * Whether the region has its share of the cells in one connected piece.
 * @type {(hunt: Hunt, board: string, region: number) => boolean}
 */
function isWhole(hunt, board, region) {
  const { width, height, regions } = hunt.rules;
  const piece = new Set([board.indexOf(String(region))]);
  // The loop also visits the cells that it adds.
  for (const at of piece) {
    for (const next of [at - 1, at + 1, at - (width + 1), at + (width + 1)]) {
      if (board[next] === String(region)) piece.add(next);
    }
  }
  return piece.size === (width * height) / regions;
}

run("starter", (hunt) => (hunt.game === "lap" ? playLap(hunt) : playBattleship(hunt)));
