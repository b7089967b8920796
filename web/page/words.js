// The reader's language: the one that was chosen, or else the browser's first that the page speaks.
import { chosen } from "./store.js";
import { en } from "./words/en.js";
import { hu } from "./words/hu.js";
import { pl } from "./words/pl.js";

/** @type {Map<string | null, import("./words/en.js").Words>} */
export const LANGUAGES = new Map(Object.entries({ en, hu, pl }));

const wanted = [chosen("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
export const language = wanted.find((code) => LANGUAGES.has(code)) ?? "en";
export const words = LANGUAGES.get(language) ?? en;

/** @param {number} value @param {number} digits @param {boolean} isSigned */
export function decimal(value, digits, isSigned = false) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const signDisplay = isSigned ? "exceptZero" : "auto";
  return value.toLocaleString(language, { ...options, signDisplay }).replace("-", "−");
}
