// Speaks fogbench's bot protocol, so that main.js is only its strategy.

const readline = require("node:readline");

// Stdout belongs to the protocol, so `console.log` goes to the bot's log.
globalThis.console = new console.Console(process.stderr);

/**
 * @typedef {[number, number]} Cell [x, y] from [0, 0] at the top left. A LAP window is its
 *   top-left cell.
 * @typedef {{shot: Cell} | {claim: string}} Move A claim is as in "1122/1122/3344/3344".
 *
 * @typedef {object} Turn A shot with its answer.
 * @property {Cell} shot
 * @property {any} answer In Battleship "miss", "hit" or "sunk"; in LAP, the count of cells in
 *   each region.
 * @property {number} [length] The size of the ship that sank, if the rules tell it.
 * @property {number} [ship] Under named=yes, the struck ship's place in the fleet.
 * @property {Cell[]} [cells] Under sunk=cells, the cells of the ship that sank.
 */

/** What the bot knows in one search of one board. Each hunt has a new one. */
class Hunt {
  #state;

  /** @param {any} hello @param {number} seed */
  constructor(hello, seed) {
    /** @type {"battleship" | "lap"} */
    this.game = hello.game;
    /** @type {Record<string, any>} width and height; then fleet, touch and shape, or regions. */
    this.rules = hello.rules;
    /** @type {Record<string, any>} The bot's `params` from the config. */
    this.params = hello.params ?? {};
    /** @type {Turn[]} */
    this.turns = [];
    this.#state = BigInt(seed);
  }

  /** @returns {Cell[]} The shots that may still be fired, row by row. */
  openShots() {
    const margin = this.game === "lap" ? 1 : 0;
    /** @type {Cell[]} */
    const cells = [];
    for (let y = 0; y < this.rules.height - margin; y++) {
      for (let x = 0; x < this.rules.width - margin; x++) {
        if (!this.turns.some(({ shot }) => shot[0] === x && shot[1] === y)) cells.push([x, y]);
      }
    }
    return cells;
  }

  /**
   * A random item. Draw all chance from this, not `Math.random`, and a run repeats from its seed.
   * @type {<T>(items: T[]) => T}
   */
  pick(items) {
    this.#state = BigInt.asUintN(64, this.#state * 6364136223846793005n + 1442695040888963407n);
    return items[Number(this.#state >> 33n) % items.length];
  }
}

/**
 * Plays until the input ends. `choose` makes each move.
 * @type {(name: string, choose: (hunt: Hunt) => Move) => void}
 */
function run(name, choose) {
  const reply = (/** @type {object} */ fields) => {
    process.stdout.write(JSON.stringify(fields) + "\n");
  };
  let hello = "{}"; // Kept as text, so that each hunt has its own rules and params.
  let hunt = new Hunt({}, 0);
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line.trim() || "{}");
    if (message.type === "hello") {
      hello = line;
      const isKnown = message.game === "battleship" || message.game === "lap";
      reply(isKnown ? { name } : { unsupported: "it plays only battleship and lap" });
    } else if (message.type === "move") {
      if (message.turn === 1) hunt = new Hunt(JSON.parse(hello), message.seed);
      if (message.last) hunt.turns.push(message.last);
      reply(choose(hunt));
    }
  });
}

module.exports = { Hunt, run };
