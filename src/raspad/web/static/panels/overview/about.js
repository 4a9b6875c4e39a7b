// This game's clock and rules in plain words, and the ways to follow it.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { count, listed } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { State } from "../../types.js" */
/** @typedef {Required<State["settings"]>} Settings */

const MINUTES_IN_AN_HOUR = 60;
const MINUTES_IN_A_DAY = 24 * MINUTES_IN_AN_HOUR;
const DAYS_IN_A_WEEK = 7;

/**
 * @param {Game} game
 * @returns {PanelView}
 */
export function about(game) {
  const { state, variant } = game;
  const settings = /** @type {Settings} */ (state.settings); // the server leaves none out
  const facts = [
    ["Deadlines", deadlineWords(settings)],
    ["Ready", settings.early_judging ? "A turn is judged as soon as everyone is ready." : "No turn is judged early."],
    ["If late", latenessWords(settings)],
    ["Press", pressWords(settings, variant.favor)],
    ["Names", state.names === "hidden" ? "Hidden until the game is over." : "Shown to everyone."],
  ];
  const rows = facts.map(([name, words]) => [h("dt", {}, name), h("dd", {}, words)]);
  return {
    size: "full",
    content: [
      h("h2.title", {}, variant.name),
      variant.note && h("p.hint", {}, variant.note),
      h("dl.facts", {}, rows),
      h("h2", {}, "Follow the game"),
      ways(game),
    ],
  };
}

/** @param {Game} game */
function ways(game) {
  const { api, address, prompts } = game;
  const map = api.address("/api/games/{id}/phases/now/board.svg", {});
  const hasStarted = !game.state.lobby;
  return h(
    "div.ways",
    {},
    hasStarted && h("a", { href: api.address("/games/{id}/replay", {}) }, "Replay"),
    hasStarted && button("Log", () => address.go({ panel: "results", part: "log" })),
    h("a", { href: map, target: "_blank" }, "Map with legend"),
    button("Copy the spectators' link", () => prompts.copy(location.origin + location.pathname)),
  );
}

/** @param {number} minutes */
function duration(minutes) {
  if (minutes > MINUTES_IN_A_DAY && minutes % MINUTES_IN_A_DAY === 0) return count(minutes / MINUTES_IN_A_DAY, "day");
  const hours = Math.floor(minutes / MINUTES_IN_AN_HOUR);
  const rest = Number((minutes % MINUTES_IN_AN_HOUR).toFixed(2));
  return [hours > 0 && count(hours, "hour"), rest > 0 && count(rest, "minute")].filter(Boolean).join(" ");
}

/** @param {Settings} settings */
function deadlineWords(settings) {
  const { schedule, movement_minutes, retreat_minutes, winter_minutes } = settings;
  if (!schedule) {
    if (!movement_minutes && !retreat_minutes && !winter_minutes) return "None.";
    const period = (/** @type {number} */ minutes) => duration(minutes) || "no deadline";
    return `Moves: ${period(movement_minutes)}. Retreats: ${period(retreat_minutes)}. Winter: ${period(winter_minutes)}.`;
  }
  const days = schedule.days && schedule.days.length < DAYS_IN_A_WEEK ? listed(schedule.days) : "Every day";
  const slots = `${days} at ${schedule.time}, ${schedule.zone.replaceAll("_", " ")} time.`;
  const shortest = `A turn gets at least ${duration(settings.shortest_minutes)}`;
  const hasQuickRetreats = settings.quick_retreats && retreat_minutes > 0;
  return hasQuickRetreats
    ? `${slots} ${shortest}, but retreats get ${duration(retreat_minutes)}.`
    : `${slots} ${shortest}.`;
}

/** @param {Settings} settings */
function latenessWords({ grace_minutes, missed }) {
  const grace = grace_minutes ? `${duration(grace_minutes)} of grace` : "no grace";
  const fate = missed === "bot" ? "a bot orders for them" : "their units hold (civil disorder)";
  return `A player who has sent nothing gets ${grace}. Then ${fate}.`;
}

/**
 * @param {Settings} settings
 * @param {boolean} hasFavorMap with one, `press_in_builds` does not apply
 */
function pressWords(settings, hasFavorMap) {
  if (!settings.press) return "Off: players cannot write to each other.";
  const closed = [];
  if (!settings.press_in_retreats) closed.push("retreats");
  if (!settings.press_in_builds && !hasFavorMap) closed.push("builds");
  return closed.length ? `Open, except during ${listed(closed)}.` : "Always open.";
}
