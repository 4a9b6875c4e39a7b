// Steps through a game. The address holds the place, as `#S1992M` or `#S1992M/favor`.

import { Pane } from "./shared/pane.js";

/** @typedef {[first: number, length: number][]} Runs the pieces that make up some markup */
/** @typedef {{board: Runs, favor: Runs, words: Runs, talk: Runs}} Frame */
/** @typedef {"board" | "favor"} MapName */

const BUTTON_ZOOM = 1.6;

const pieces = byId("pieces").innerHTML.split("\n");
/** @type {Frame[]} */
const frames = JSON.parse(byId("frames").innerHTML);
const chooser = /** @type {HTMLSelectElement} */ (byId("phase"));
const party = /** @type {HTMLSelectElement} */ (byId("party"));
const panes = { board: newPane("board"), favor: newPane("favor") };
/** @type {{index: number, map: MapName}} */
const shown = { index: 0, map: "board" };

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {MapName} name */
function newPane(name) {
  const pane = new Pane(byId(name), (place) => pane.follow(place ? [place] : []));
  return pane;
}

/** @param {Runs} runs */
function markupOf(runs) {
  return runs.flatMap(([first, length]) => pieces.slice(first, first + length)).join("");
}

function draw() {
  const { index, map } = shown;
  chooser.selectedIndex = index;
  byId("board").hidden = map !== "board";
  byId("favor").hidden = map !== "favor";
  panes[map].show(markupOf(frames[index][map]));
  byId("words").innerHTML = markupOf(frames[index].words);
  byId("said").innerHTML = markupOf(frames[index].talk);
  filterTalk();
  byId("spoken").textContent = chooser.options[index].text;
  byId("switch").textContent = map === "board" ? "Favor Map" : "Board";
  // A button that was truly disabled would drop the focus.
  byId("back").setAttribute("aria-disabled", String(index === 0));
  byId("next").setAttribute("aria-disabled", String(index === frames.length - 1));
}

function filterTalk() {
  const entries = [...byId("said").querySelectorAll("li")];
  for (const entry of entries) {
    entry.hidden = party.value !== "" && !entry.dataset.parties?.split(" ").includes(party.value);
  }
  byId("silence").hidden = entries.some((entry) => !entry.hidden);
}

/**
 * The address is replaced, so that Back leaves the replay rather than unwinding it.
 * @param {number} index
 * @param {MapName} map
 */
function go(index, map = shown.map) {
  if (!frames[index]) return;
  Object.assign(shown, { index, map });
  draw();
  history.replaceState(null, "", map === "favor" ? `#${chooser.value}/favor` : `#${chooser.value}`);
}

function followAddress() {
  const [phase, map] = location.hash.slice(1).split("/");
  const index = [...chooser.options].findIndex((option) => option.value === phase);
  shown.index = Math.max(0, index);
  shown.map = map === "favor" && !byId("switch").hidden ? "favor" : "board";
  draw();
}

function foldReport() {
  const isFolded = document.body.classList.toggle("folded");
  byId("fold").setAttribute("aria-expanded", String(!isFolded));
}

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const hasOwnUse = event.target instanceof HTMLSelectElement || event.target === panes[shown.map].element;
  if (hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowLeft") go(shown.index - 1);
  if (event.key === "ArrowRight") go(shown.index + 1);
}

byId("back").onclick = () => go(shown.index - 1);
byId("next").onclick = () => go(shown.index + 1);
byId("switch").onclick = () => go(shown.index, shown.map === "board" ? "favor" : "board");
byId("in").onclick = () => panes[shown.map].viewport.zoom(BUTTON_ZOOM);
byId("out").onclick = () => panes[shown.map].viewport.zoom(1 / BUTTON_ZOOM);
byId("all").onclick = () => panes[shown.map].viewport.showAll();
byId("fold").onclick = foldReport;
chooser.onchange = () => go(chooser.selectedIndex);
party.onchange = filterTalk;
addEventListener("keydown", stepByKey);
addEventListener("hashchange", followAddress);
followAddress();
