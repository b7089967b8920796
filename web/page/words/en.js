// The page's words in English. The other languages have the same keys, as the type checker sees to.
/** @import { Choice, Rules, Side } from "../types.js" */
import { enBoard } from "./en-board.js";

/** @typedef {typeof en} Words */
/** @typedef {(cells: string[]) => string} AtCells */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const SHIPS = ["carrier", "battleship", "cruiser", "submarine", "destroyer"];
/** @param {number} place */
const named = (place) => `${SHIPS[place] ?? "ship"}\u00a0#${place + 1}`;

export const en = {
  ...enBoard,
  firstShip: 1,
  namedShip: named,
  languageName: "English",
  language: "Language",
  home: "First page",
  close: "Close",
  cancel: "Cancel",
  rules: "Rules",
  you: "You",

  title: "Find what the other side hides",
  pitch:
    "Battleship and LAP, two games for pencil and paper. Play a bot, ask for the best shot, and learn how much of your game was skill and how much was luck.",
  /** @type {Record<"play" | "daily" | "paper" | "watch", [string, string]>} */
  modes: {
    play: ["Play", "Five rivals, up to one that learns your habits."],
    daily: ["Daily board", "The same for everyone today. How few shots do you need?"],
    paper: ["Help on paper", "Tap in your shots, and see the chances and the best next one."],
    watch: ["Watch", "Two bots play, with their chances beside them."],
  },
  kinds: {
    play: "Game",
    daily: "Daily board",
    paper: "On paper",
    watch: "Two bots",
    file: "From a file",
  },
  states: { open: "Go on", won: "Won", lost: "Lost" },
  yourGames: "Your games",
  noGames: "Your games will be kept here.",
  openFile: "Open a file",
  delete: "Delete",
  deleteGame: "Delete this game?",
  cannotUndo: "This cannot be undone.",
  footnote: "Everything stays on this device.",

  /** @type {Record<string, [string, string]>} */
  games: {
    torpedo: ["Torpedó", "6×6, Hungarian, quick"],
    classic: ["Classic", "10×10, five ships"],
    russian: ["Russian", "Ten ships, none touching"],
    hasbro: ["Hasbro", "A hit names its ship"],
    salvo: ["Salvo", "A shot for each ship afloat"],
    popgym: ["POPGym", "Sinkings are not told"],
    lap: ["LAP", "8×8, Polish, four regions"],
    "lap:size=6x6": ["Small LAP", "6×6, good for a start"],
  },
  whichGame: "Game",
  rival: "Rival",
  starter: "First bot",
  second: "Second bot",
  levels: ["Beginner", "Casual", "Strong", "Expert", "Learner"],
  aboutLevels: {
    battleship: [
      "Follows up its hits, but often fires blindly.",
      "Searches in a pattern, and finishes each ship.",
      "Shoots where the most ships could lie.",
      "Plans the whole hunt.",
      "Remembers where you hide and how you shoot, from game to game.",
    ],
    lap: [
      "Asks at random, and is slow to claim.",
      "Covers the board in a fixed pattern.",
      "Asks the window that tells the most.",
      "Plans the whole hunt.",
      "Remembers how you divide and how you ask, from game to game.",
    ],
  },
  hiddenBoard: "The hidden board",
  yourBoard: "Your board",
  /** @type {[string, string]} */
  onScreen: ["On the screen", "The page answers for you"],
  /** @type {[string, string]} */
  onPaper: ["Only on paper", "You answer the bot's shots"],
  begin: "Start",
  newSeries: "New series",
  goOnWithSeries: (/** @type {number} */ won, /** @type {number} */ lost) =>
    `Go on with the series (${won}:${lost})`,

  placeTitle: { battleship: "Hide your fleet", lap: "Divide your board" },
  howToPlace: {
    battleship:
      "Drag over the cells of each ship, or tap them one by one. Tap a cell again to clear it, or a ship in the row of ships to lift it.",
    lap: "Choose a region, then drag over its cells or tap them. Tap a cell again to clear it.",
  },
  tools: "Tools",
  rubber: "Rub out",
  randomBoard: "Random board",
  clear: "Clear",
  boardReady: "The board is ready.",
  cellsLeft: (/** @type {number} */ cells) => `${counted(cells, "cell")} to go.`,

  against: (/** @type {string} */ name) => `Against ${name}`,
  yourTurn: "Your turn",
  answerIt: "Answer the bot",
  thinking: (/** @type {string} */ name) => `${name} is thinking…`,
  shots: (/** @type {number} */ shots) => counted(shots, "shot"),
  salvo: (/** @type {number} */ shot, /** @type {number} */ all) => `shot ${shot} of ${all}`,
  howToShoot: {
    battleship: "Tap a cell to shoot.",
    lap: "Tap a crossing to ask about the four cells around it.",
  },
  howToPencil: "To pencil in what you know, choose a region and tap its cells.",
  afloat: (/** @type {number[]} */ sizes) =>
    `Ships that may be afloat: ${sizes.join(", ") || "none"}`,
  window: "Ask",
  hint: "Hint",
  chancesShown: "Numbers are chances in %.",
  advice: (/** @type {Choice | null} */ next) =>
    next?.pieces ? "The board is certain: claim it." : `Best shot: ${next?.text}`,
  pencilIn: "Pencil it in",
  claim: "Claim",
  claimThis: "Claim this board?",
  claimEnds: "A claim ends the game. If it is right you win, and if it is wrong you lose.",
  giveUp: "Give up",
  giveUpNow: "Give up this game?",
  givingUp: "You lose it, and see the hidden board.",
  save: "Save file",
  answer: "Answer",
  tapRegions: "Tap the region of each of the four cells, in any order.",
  botShoots: (/** @type {string} */ name, /** @type {string} */ shot) =>
    `${name} shoots at ${shot}. What is there?`,
  botClaims: (/** @type {string} */ name) => `${name} claims that this is your board. Is it?`,
  right: "Right",
  wrong: "Wrong",
  answerEnds: "This answer ends the game",
  endGame: "End the game",
  undoAnswer: "Undo my last answer",

  /** @type {(won: boolean, isAlone: boolean) => string} */
  headline: (won, isAlone) =>
    isAlone ? (won ? "Solved!" : "Not solved") : won ? "You win!" : "You lose",
  deed: (/** @type {Side["ending"]} */ ending, /** @type {number} */ shots) => {
    const deeds = {
      solved: "solved in",
      wrong_claim: "a wrong claim after",
      forfeit: "forfeited after",
      resigned: "gave up after",
      unfinished: "stopped after",
    };
    return `${deeds[ending]} ${counted(shots, "shot")}`;
  },
  /** @type {Record<Side["ending"], string>} */
  lastMove: {
    solved: "a right claim",
    wrong_claim: "a wrong claim",
    forfeit: "a forfeit",
    resigned: "gave up",
    unfinished: "",
  },
  winner: (/** @type {string} */ name) => `Winner: ${name}`,
  theEnd: "No more moves",
  seriesScore: (/** @type {number} */ won, /** @type {number} */ lost) =>
    `In the series you have won ${won} and lost ${lost}.`,
  playAgain: "Play again",
  nextGame: "Next game",
  hints: (/** @type {number} */ hints) => counted(hints, "hint"),
  copyResult: "Copy the result",
  copied: "Copied",

  whatAnswer: (/** @type {string} */ shot) => `What was the answer to ${shot}?`,
  howToTell:
    "If you shot somewhere else, tap that place on the board first. To correct an answer, tap it in the list.",
  allSunk: "Every ship is sunk.",
  undo: "Undo",
  moves: "Moves",

  review: "Review",
  working: "Working it out…",
  backToGame: "Back to the game",
  beforeMove: "The board before this move",
  moveOf: (/** @type {number} */ move, /** @type {number} */ all) => `Move ${move} of ${all}`,
  average: "Reference bot's average",
  skill: "Added by the moves",
  fortune: "Added by luck",
  totalCost: { solved: "Shots taken", unfinished: "Shots expected", unsolved: "Shots charged" },
  skillWas: [
    "The moves saved shots against the reference bot.",
    "The moves were about as good as the reference bot's.",
    "The moves cost shots against the reference bot.",
  ],
  luckWas: ["The answers were lucky.", "Luck was about even.", "The answers were unlucky."],
  restExpected: "The rest of the hunt is an estimate.",
  columns: ["Move", "Shots lost", "Bad luck"],
  shotsLost: "Shots lost",
  firstTime: "The first time",
  luck: "Bad luck, in shots",
  grades: { better: "Excellent", best: "Best", good: "Good", slip: "Slip", mistake: "Mistake" },
  noDifference: "Over the whole hunt, that made no clear difference.",
  why: {
    same: "The reference bot plays the same.",
    known: "This answer was known in advance.",
    wounded: "A ship was already hit, and its next cell was the better bet.",
    late: "The board was already certain, so it was time to claim.",
    claimed: "No further shot could have improved the claim.",
    misread: "The answers had made the board certain, but the claim does not fit them.",
    guessed:
      "The board was not yet certain, so the claim was a guess. A wrong one is charged more than all the shots.",
    gaveUp: "An unsolved board is charged more than all the shots.",
  },
  /** @type {Record<Rules["game"], (own: string, shot: string, other: string) => string>} */
  promise: {
    battleship: (own, shot, other) =>
      `The chance of a hit was ${own}. At the reference bot's ${shot} it was ${other}.`,
    lap: (own, shot, other) =>
      `The window could tell ${own} bits (a bit halves the boards that fit). The reference bot's ${shot} could tell ${other}.`,
  },
  played: "this shot",
  reference: "the reference bot's",
  tryAgain: "Try again",
  showAnswer: "Show the answer",
  nextMistake: "Retry the next mistake",
  findBetter: "Find a better shot on the board.",
  dashedWasPlayed: "The dashed one was played.",
  method: (/** @type {string} */ name) =>
    `A plus means more shots, so it is bad. Each move is played out on boards that fit what was known then, by the reference bot, ${name}. ± is how far that sampling may be out, 95 times in 100.`,

  shipRules: (/** @type {Rules} */ rules) =>
    [
      `Each player hides a fleet on a board of ${rules.frame.width}×${rules.frame.height}. The ships have ${rules.pieces.join(", ")} cells.`,
      rules.shape === "bent" ? "A ship may bend." : "Each ship lies in one row or one column.",
      {
        any: "Ships may touch.",
        corners: "Ships may meet at a corner, but not side by side.",
        none: "Ships may not touch, even at a corner.",
      }[rules.touch ?? "any"],
      "The players take turns to shoot at a cell. The answer is miss or hit.",
      {
        length: "When a ship's last cell is hit, the answer is sunk, with its size.",
        plain: "When a ship's last cell is hit, the answer is sunk.",
        cells: "When a ship's last cell is hit, the answer is sunk, with all its cells.",
        none: "Nobody tells when a ship has sunk.",
      }[rules.sunk ?? "plain"],
      rules.isNamed
        ? `A hit also tells which ship it struck. From the largest: ${rules.pieces.map((_, place) => named(place)).join(", ")}.`
        : "",
      rules.isSalvo ? "In each turn you have a shot for each of your own ships afloat." : "",
      rules.hit === "again" ? "After a hit you shoot again." : "",
      "The first to sink the whole fleet wins.",
    ].filter(Boolean),
  lapRules: (/** @type {Rules} */ { frame, pieces }) => [
    `Each player divides a board of ${frame.width}×${frame.height} into ${pieces.length} regions of ${pieces[0]} cells. A region may have any shape, but its cells must be joined by their sides.`,
    "The players take turns to shoot at a window of 2×2 cells.",
    "The answer tells the regions of those four cells, but not which cell is in which.",
    "So AB-1,2 ▲▲■■ means: in columns A and B and rows 1 and 2, two cells are in region II (▲) and two in region III (■).",
    "In place of a shot you may claim the whole board. Only the shapes count, not their numbers.",
    "A right claim wins, and a wrong one loses. A claim that no window can tell from the board is right.",
  ],
  keys: {
    battleship: "Keyboard: the arrows move on a board, and Enter shoots or paints.",
    lap: "Keyboard: the arrows move on a board, and Enter asks or paints. With the pencil, a digit marks a cell and Delete rubs it out.",
  },

  /** @type {Record<"apart" | "bent" | "touching" | "fleet" | "unequal" | "cut" | "unmarked" | "contradiction" | "damaged" | "later" | "large" | "gone" | "full" | "unreachable" | "other", AtCells>} */
  errors: {
    apart: ([first, cell]) => `The ship at ${first} is not joined to its cell ${cell}.`,
    bent: ([first]) => `The ship at ${first} bends, but here ships are straight.`,
    touching: ([first, cell]) =>
      `The ships at ${first} and ${cell} touch, which these rules forbid.`,
    fleet: () => "The ships do not have the sizes that the rules ask for.",
    unequal: () => "Every region must have the same number of cells.",
    cut: ([cell, rest]) => `A region must be in one piece, but ${cell} is cut off from ${rest}.`,
    unmarked: () => "To claim, first mark every cell with its region.",
    contradiction: () => "This answer contradicts the others. Correct it, or an earlier one.",
    damaged: () => "This game is damaged, and cannot be opened. Your other games are safe.",
    later: () => "This game was saved by a later fogbench. Open it with that one.",
    large: () => "This game is too large for the page. The command fogbench analyse can review it.",
    gone: () => "This browser does not have that game.",
    full: () =>
      "The browser cannot keep your game. Delete some games, or allow this site to store data.",
    unreachable: () =>
      "fogbench does not answer. Check that it runs, and reload the page. Your games are safe.",
    other: () => "Something went wrong. Reload the page; your games are safe.",
  },
};
