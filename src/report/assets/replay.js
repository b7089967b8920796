"use strict";
const byId = (id) => document.getElementById(id);
const moves = [...document.querySelectorAll(".moves button")];
const hunts = [...document.querySelectorAll(".hunt")].map((section) => ({
  section,
  frames: JSON.parse(section.dataset.frames),
}));
let step = 0;

// Shows one side after it has made `played` moves.
function showHunt({ section, frames }, played) {
  for (const part of section.querySelectorAll("[data-turn]")) {
    const ahead = part.dataset.turn - played;
    const isNext = ahead === 1 || (ahead === 0 && part.matches(".lasting"));
    const isShown = part.matches(".latest") ? ahead === 0 : part.matches(".coming, .better") ? isNext : ahead <= 0;
    part.classList.toggle("away", !isShown);
  }
  const frame = frames[Math.min(played, frames.length - 1)];
  section.querySelector(".note").textContent = frame.note;
  section.querySelectorAll(".cells").forEach((map, kind) => {
    const labels = map.querySelectorAll("text");
    // A cell with a sign on it has no room for a number.
    const signs = [...map.parentNode.querySelectorAll(".mark:not(.away) > g")];
    const signed = new Set(signs.map((sign) => sign.getAttribute("transform")));
    map.querySelectorAll("rect").forEach((square, cell) => {
      const [chance, label] = [frame.chances[kind]?.[cell] ?? 0, labels[cell]];
      const isSigned = signed.has(`translate(${label.getAttribute("x")} ${label.getAttribute("y")})`);
      square.style.setProperty("--chance", chance / 100);
      label.textContent = chance === 0 || isSigned ? "" : chance;
    });
  });
}

function show(wanted) {
  step = Math.max(0, Math.min(moves.length, wanted));
  const done = moves.slice(0, step);
  for (const hunt of hunts) {
    showHunt(hunt, done.filter((move) => move.dataset.side === hunt.section.dataset.side).length);
  }
  moves.forEach((move, at) => {
    move.classList.toggle("later", at >= step);
    move.setAttribute("aria-current", at === step - 1);
  });
  const latest = done.at(-1);
  byId("status").textContent = latest
    ? `${step} of ${moves.length} · ${latest.textContent} · ${latest.title}`
    : `0 of ${moves.length} · before the first move`;
  byId("slider").value = step;
}

const actions = {
  first: () => show(0),
  back: () => show(step - 1),
  next: () => show(step + 1),
  last: () => show(moves.length),
};
const keys = { Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.next, End: actions.last };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
moves.forEach((move, at) => move.addEventListener("click", () => show(at + 1)));
byId("slider").max = moves.length;
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  if (keys[event.key] && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});
show(Number(byId("advice")?.dataset.step ?? 0));
