// The top of the page: the phase, the clock, and whose page it is.
import { h } from "../lib/dom.js";
import { badge } from "../lib/widgets.js";
import { moment, span, weekdayAndTime } from "../lib/words.js";
import { clockBand } from "./clock_band.js";

/** @import { Game } from "./game.js" */

const THIS_WEEK = 6 * 86_400; // seconds

/**
 * @param {Game} game
 * @param {boolean} isOffline
 */
export function header(game, isOffline) {
  const { state, mine } = game;
  const [countdown, deadline] = clockWords(game);
  return [
    h("a.home", { href: "/", "aria-label": "My games" }, "‹"),
    h("div.names", {}, h("h1", { id: "title" }, state.title), h("span", { id: "game-name" }, state.name)),
    h(
      "div",
      { id: "clock" },
      h("b", { id: "countdown" }, countdown),
      h("span", { id: "deadline", class: isOffline && "offline" }, isOffline ? "No connection" : deadline),
    ),
    h("span", { id: "who" }, mine.length > 0 && badge(game.power(mine[0])), state.role === "gm" && "GM"),
    clockBand(game),
  ];
}

/** @param {Game} game */
function clockWords({ state, now }) {
  if (state.outcome) return ["Game over", ""];
  if (state.lobby) return ["Not started", ""];
  if (state.paused) return ["Paused", state.time_left !== null && state.time_left <= 0 ? "In grace" : ""];
  if (!state.deadline) return ["", "No deadline"];
  const left = state.deadline - now;
  if (left >= 1)
    return [`${span(left)} left`, left < THIS_WEEK ? weekdayAndTime(state.deadline) : moment(state.deadline)];
  const closing = endOfGrace(state, state.deadline);
  return closing - now >= 1 ? [`Grace: ${span(closing - now)}`, `Until ${weekdayAndTime(closing)}`] : ["Judging…", ""];
}

/**
 * Returns when the grace after a deadline runs out.
 * @param {Game["state"]} state
 * @param {number} deadline
 */
export function endOfGrace({ settings }, deadline) {
  return deadline + (settings.grace_minutes ?? 0) * 60;
}
