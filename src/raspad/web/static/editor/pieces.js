// Small views that the editor's panels share.
import { h } from "../lib/dom.js";
import { button, select } from "../lib/widgets.js";

/** @import { Content, Properties } from "../lib/dom.js" */
/** @import { Board } from "./board.js" */

/**
 * A button that a key presses too: see keys.js.
 * @param {string} label
 * @param {string} key as `aria-keyshortcuts` writes it
 * @param {() => unknown} action
 * @param {Properties} properties
 */
export function keyed(label, key, action, properties = {}) {
  return button([label, h("kbd", { "aria-hidden": true }, key)], action, { "aria-keyshortcuts": key, ...properties });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} action
 */
export function tick(label, checked, action) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ event) => void action(event.target.checked);
  return h("label.tick", {}, h("input", { type: "checkbox", checked, onchange }), ` ${label}`);
}

/**
 * @param {string} label
 * @param {[value: string, words: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} pick
 */
export function choice(label, options, value, pick) {
  return h("label", {}, label, select(label, options, value, pick));
}

/**
 * @param {Board} board
 * @param {string[]} locations
 * @returns {[value: string, words: string][]}
 */
export function byName(board, locations) {
  const sorted = locations.toSorted((one, other) => board.name(one).localeCompare(board.name(other)));
  return sorted.map((location) => [location, board.name(location)]);
}

/**
 * @param {Board} board
 * @param {string} location
 */
export function heading(board, location) {
  return h("h2.title", { "aria-live": "polite" }, board.name(location), " ", h("span.code", {}, location));
}

/**
 * @param {number} done
 * @param {number} all
 * @param {string} words
 */
export function progress(done, all, words) {
  const drawn = (/** @type {HTMLElement} */ bar) => bar.setAttribute("value", `${done}`); // even 0, or it would be busy
  return h("label", {}, words, h("progress", { max: all || 1, drawn }));
}

export function noProvinces() {
  return h("p", {}, "There are no provinces. Mend the faults below, or add some under Design.");
}
