// What interrupts a person: errors, questions, and words for a screen reader.
/** @import { Child } from "./dom.js" */
import { Refusal } from "../ask.js";
import { words } from "../words.js";
import { cellName } from "./board.js";
import { button, fill, html, icon } from "./dom.js";

export const alerts = html("div", { class: "alerts", role: "alert" });
export const spoken = html("div", { class: "unseen", role: "log" });

/** An error in the reader's language. @param {unknown} error */
export function explain(error) {
  /** @type {Record<string, ((cells: string[]) => string) | undefined>} */
  const known = words.errors;
  const isOfStorage = error instanceof DOMException && /^(Quota|Security)/.test(error.name);
  if (isOfStorage) return words.errors.full([]);
  const refusal = error instanceof Refusal ? error : null;
  const cells = refusal?.cells.map(([x, y]) => cellName({ x, y })) ?? [];
  return (known[refusal?.kind ?? ""] ?? words.errors.other)(cells);
}

/** Shows an error until it is closed, with its cause in English. @param {unknown} error */
export function complain(error) {
  const cause = error instanceof Error && html("small", { lang: "en" }, error.message);
  const close = button("close", dismiss, { title: words.close }, icon("close"));
  fill(alerts, html("div", {}, html("p", {}, explain(error), cause), close));
}

export function dismiss() {
  fill(alerts);
}

/** @param {string} text */
export function announce(text) {
  spoken.append(html("p", {}, text));
  while (spoken.children.length > 8) spoken.firstChild?.remove();
}

/**
 * Shows a dialog, and tells whether the person chose `yes`. Without that, it only informs.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} [yes]
 * @returns {Promise<boolean>}
 */
export function dialog(title, content, yes) {
  const no = button(
    "no",
    () => box.close(),
    { autofocus: Boolean(yes) },
    yes ? words.cancel : words.close,
  );
  /** @type {HTMLDialogElement} */
  const box = html(
    "dialog",
    { "aria-label": title },
    html("h2", { tabindex: -1, autofocus: !yes }, title),
    ...content,
    html(
      "div",
      { class: "actions" },
      no,
      yes && button("yes", () => box.close("yes"), { class: "main" }, yes),
    ),
  );
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    });
  });
}

/** A dialog of one sentence. @param {string} title @param {string} text @param {string} yes */
export function agrees(title, text, yes) {
  return dialog(title, [html("p", {}, text)], yes);
}
