// What the function replies, as web/src writes it. A cell is its place in reading order.

/**
 * @typedef {{ width: number, height: number, kinds: string[] }} Frame
 * @typedef {(number | null)[]} Pieces By cell, its ship or region.
 * @typedef {{ text: string, cells: number[], pieces: Pieces | null }} Choice A shot or a claim.
 * @typedef {"miss" | "hit" | "sunk" | "reading"} Mark
 * @typedef {Choice & { answer: string, mark: Mark, wrecks: number[] }} Turn
 * @typedef {{ percents: number[][], boards: string | null, margin: number }} Chances
 */

/**
 * @typedef {object} Side One seeker's hunt.
 * @property {string} name
 * @property {Pieces} board The one that it shoots at.
 * @property {Turn[]} turns
 * @property {Pieces | null} claim
 * @property {"solved" | "wrong_claim" | "forfeit" | "resigned" | "unfinished"} ending
 */

/**
 * @typedef {object} Rules The optional ones are Battleship's.
 * @property {"battleship" | "lap"} game
 * @property {string} name
 * @property {string} spec
 * @property {Frame} frame
 * @property {number[]} pieces The cells of each ship or region.
 * @property {string[]} levels
 * @property {number} remembered The latest games that `learner` learns from.
 * @property {string[]} [answers]
 * @property {"any" | "corners" | "none"} [touch]
 * @property {"straight" | "bent"} [shape]
 * @property {"length" | "plain" | "none" | "cells"} [sunk]
 * @property {"pass" | "again"} [hit]
 * @property {boolean} [isNamed]
 * @property {boolean} [isSalvo]
 */

/**
 * @typedef {object} Table A game as it stands.
 * @property {string} saved Its file.
 * @property {string} seed
 * @property {Rules} rules
 * @property {Side[]} sides The starter's and the second's, or a single one.
 * @property {number[][]} afloat By side, the ships that it may still have to sink.
 * @property {number[]} order The side of each move.
 * @property {number | null} mover
 * @property {number | null} winner
 * @property {[number, number] | null} salvo The number of the next shot, and that of all.
 */

/**
 * @typedef {object} Advice
 * @property {Turn[]} turns
 * @property {number[]} afloat
 * @property {boolean} isSolved
 * @property {Chances | null} chances
 * @property {Choice | null} next
 */

/**
 * @typedef {object} Judged
 * @property {number} expected
 * @property {number} lost
 * @property {number} margin
 * @property {number | null} luck
 * @property {"better" | "best" | "good" | "slip" | "mistake"} grade
 * @property {"same" | "promise" | "wounded" | "known" | "late" | "claimed" | "misread" | "guessed" | "gaveUp"} why
 * @property {[number, number] | null} promise
 * @property {Choice} better
 *
 * @typedef {Record<"expected" | "lost" | "luck" | "cost" | "margin", number>} Totals
 * @typedef {{ moves: Judged[], totals: Totals | null }} Review
 */

/**
 * @typedef {{ game: string, seed: string }} Seeded
 * @typedef {{ bot: string, board?: string, starts?: boolean, memory: string[] }} Seating
 *
 * @typedef {object} Requests Each with its arguments and its reply.
 * @property {[object, Rules[]]} menu
 * @property {[Seeded, Pieces]} draw
 * @property {[{ game: string, pieces: Pieces }, string]} check
 * @property {[Seeded & Seating, Table]} start
 * @property {[Seeded, Table]} alone
 * @property {[Seeded & { bots: string[] }, Table]} watch
 * @property {[{ game: string, turns: string[], hint: boolean }, Advice]} advise
 * @property {[{ game: string, turns: string[] }, Table]} transcribe
 * @property {[{ saved: string }, Table]} open
 * @property {[{ saved: string, choice: string }, Table]} play
 * @property {[{ saved: string, memory: string[] }, Choice]} think
 * @property {[{ saved: string, turns: string[], claim?: [string, boolean] }, Table]} tell
 * @property {[{ saved: string, side: number, review: Partial<Review> }, Review]} review
 * @property {[{ saved: string, side: number, turn: number, choice: string }, Retried]} retry
 *
 * @typedef {{ judged: Judged, shot: Choice }} Retried
 */

export {};
