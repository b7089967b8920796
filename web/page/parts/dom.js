// Makes elements. Text only ever becomes a text node, never markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Traits
 */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Traits} traits Attributes, and listeners such as `onclick`.
 * @param {Child[]} children
 */
function furnish(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} traits
 * @param {Child[]} children
 */
export function html(tag, traits = {}, ...children) {
  return furnish(document.createElement(tag), traits, children);
}

/** @param {string} tag @param {Traits} traits @param {Child[]} children */
export function svg(tag, traits = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);
}

/**
 * Replaces the children of `element`. The focus goes on to the new one with the same `name`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...children.flatMap((child) => child || []));
  const name = focused?.getAttribute("name");
  const heir = [...element.querySelectorAll("button")].find((it) => it.name === name);
  if (focused) (heir ?? element.querySelector("button"))?.focus({ preventScroll: true });
}

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  aim: "M12 2v6M12 16v6M2 12h6M16 12h6M12 5a7 7 0 1 0 .01 0",
  rubber: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M11 20h10",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 1 0 .01 0",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M8 5l-5 5 5 5M3 10h12a5 5 0 0 1 0 10h-3",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  open: "M3 19V5h7l2 3h9v11z",
  dice: "M4 4h16v16H4zM8.5 8.5v.01M12 12v.01M15.5 15.5v.01",
  book: "M12 6c-3-2-6-2-9-1v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  chart: "M5 20v-7M12 20V4M19 20V9",
  flag: "M5 21V4h14l-3 5 3 5H5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  close: "M6 6l12 12M18 6L6 18",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const path = svg("path", { d: ICONS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/**
 * @param {string} name
 * @param {() => unknown} action
 * @param {Traits} traits
 * @param {Child[]} children
 */
export function button(name, action, traits, ...children) {
  return html("button", { type: "button", name, onclick: () => action(), ...traits }, ...children);
}

/** Text for a screen reader alone. @param {string} text */
export function unseen(text) {
  return html("span", { class: "unseen" }, text);
}
