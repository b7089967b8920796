// The frame of the page, and the step from its address to a screen.
/** @import { Rules } from "./types.js" */
/** @import { Child } from "./parts/dom.js" */
import { ask, Refusal } from "./ask.js";
import { fill, html } from "./parts/dom.js";
import { alerts, complain, dismiss, spoken } from "./parts/notices.js";
import { home } from "./screens/home.js";
import { paper } from "./screens/paper.js";
import { place } from "./screens/place.js";
import { play } from "./screens/play.js";
import { review } from "./screens/review.js";
import { setup } from "./screens/setup.js";
import { watch } from "./screens/watch.js";
import { choose, load } from "./store.js";
import { LANGUAGES, language, words } from "./words.js";

/**
 * @typedef {object} Stage What a screen is given.
 * @property {Rules[]} menu
 * @property {AbortSignal} signal It tells that the screen is left.
 * @property {(...children: Child[]) => void} show
 * @property {() => void} reopen Looks at the address again.
 */

const main = html("main", { tabindex: -1 });
let leaving = new AbortController();
/** @type {Rules[] | undefined} */
let menu;

/** @param {Stage} stage @param {string[]} path */
function screenAt(stage, [name, id, side]) {
  if (name === "new") return setup(stage, id);
  if (name === "review") return review(stage, load(id), Number(side));
  if (name !== "game") return home(stage);
  const kept = load(id);
  if (kept.kind === "watch" || kept.kind === "file") return watch(stage, kept);
  if (kept.saved) return play(stage, kept);
  const rules = stage.menu.find((rules) => rules.name === kept.game);
  if (!rules) throw new Refusal({ kind: "damaged", message: "no such game" });
  return (kept.kind === "paper" ? paper : place)(stage, kept, rules);
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  /** @param {Child[]} children */
  const show = (...children) => {
    if (signal.aborted) return;
    const isFirst = !main.hasChildNodes();
    main.replaceChildren(...children.flatMap((child) => child || []));
    main.ariaBusy = "false";
    document.title = `${main.querySelector("h1")?.textContent} · fogbench`;
    scrollTo(0, 0);
    if (!isFirst) main.focus({ preventScroll: true });
  };
  dismiss();
  fill(spoken);
  document.querySelector("dialog")?.close();
  main.ariaBusy = "true";
  const path = location.hash.split("/").slice(1).filter(Boolean);
  try {
    menu ??= await ask("menu", {});
    await screenAt({ menu, signal, show, reopen: open }, path.map(decodeURIComponent));
  } catch (error) {
    if (signal.aborted) return;
    // Where there is no answer the address stays, so that a reload comes back to it.
    if (path.length > 0 && !(error instanceof Refusal && error.kind === "unreachable")) {
      history.replaceState(null, "", "#/");
      await open();
    }
    complain(error);
  }
}

function header() {
  const options = [...LANGUAGES].map(([code, { languageName }]) =>
    html(
      "option",
      { value: `${code}`, lang: `${code}`, selected: code === language },
      languageName,
    ),
  );
  const onchange = () => {
    choose("language", picker.value);
    location.reload();
  };
  const picker = html("select", { "aria-label": words.language, onchange }, ...options);
  const mark = html("img", { src: "icon.svg", alt: "", width: 28, height: 28 });
  return html("header", {}, html("a", { href: "#/" }, mark, "fogbench"), picker);
}

document.documentElement.lang = language;
fill(document.body, header(), main, alerts, spoken);
// Whatever fails, the person is told.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});
addEventListener("error", (event) => complain(event.error));
addEventListener("hashchange", open);
open();
