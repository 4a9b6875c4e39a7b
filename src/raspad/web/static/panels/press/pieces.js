// Small views that the press's screens share.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";

/** @import { Content } from "../../lib/dom.js" */

/**
 * @param {Content} title
 * @param {string} wayBack
 * @param {() => void} goBack
 * @param {Content} action
 */
export function heading(title, wayBack, goBack, action = null) {
  const back = button("‹", goBack, { class: "quiet back", "aria-label": wayBack, "data-heir": true });
  return h("div.heading", {}, back, h("h2.title", {}, title), action);
}

/**
 * Words a moment as the time if it is today, and otherwise as the day.
 * @param {number} seconds
 * @param {number} now
 */
export function shortTime(seconds, now) {
  const then = new Date(seconds * 1000);
  const isToday = then.toDateString() === new Date(now * 1000).toDateString();
  return then.toLocaleString([], isToday ? { hour: "2-digit", minute: "2-digit" } : { day: "numeric", month: "short" });
}
