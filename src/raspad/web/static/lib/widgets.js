// Small views that every page uses.
import { h } from "./dom.js";
import { sentence } from "./words.js";

/** @import { Content, Properties } from "./dom.js" */

/**
 * Makes a button. If `action` fails, the page shows why.
 * @param {Content} label
 * @param {() => unknown} action
 * @param {Properties} properties
 */
export function button(label, action, properties = {}) {
  return h("button", { type: "button", onclick: () => void action(), ...properties }, label);
}

/**
 * @param {() => unknown} action
 * @param {Properties} properties
 * @param {Content[]} children
 */
export function form(action, properties, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  return h("form", { onsubmit, ...properties }, children);
}

/**
 * Makes a handler for `oninput` or `onchange` that passes the field's text to `action`.
 * @param {(value: string) => unknown} action
 */
export function withValue(action) {
  return (/** @type {{target: HTMLInputElement}} */ event) => void action(event.target.value);
}

/**
 * @param {string} label
 * @param {[value: string, words: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} pick
 */
export function select(label, options, value, pick) {
  const views = options.map(([each, words]) => h("option", { key: each, value: each }, words));
  return h("select", { "aria-label": label, value, onchange: withValue(pick) }, views);
}

/** @param {{name: string, color: string}} power */
export function badge(power) {
  return h("span.badge", {}, h("span.dot", { style: `--colour: ${power.color}` }), power.name);
}

/**
 * Stands in for an answer that has not come.
 * @param {{fault?: string}} answer
 */
export function waiting({ fault } = {}) {
  return fault ? h("p.warning", { role: "status" }, sentence(fault)) : h("p.hint.loading", {}, "Loading…");
}
