// A game's settings, in plain words.
import { count, listed } from "../../lib/words.js";

/** @import { State } from "../../types.js" */
/** @typedef {Required<State["settings"]>} Settings */

const MINUTES_IN_AN_HOUR = 60;
const MINUTES_IN_A_DAY = 24 * MINUTES_IN_AN_HOUR;
const DAYS_IN_A_WEEK = 7;

/** @param {number} minutes */
function duration(minutes) {
  if (minutes > MINUTES_IN_A_DAY && minutes % MINUTES_IN_A_DAY === 0) return count(minutes / MINUTES_IN_A_DAY, "day");
  const hours = Math.floor(minutes / MINUTES_IN_AN_HOUR);
  const rest = Number((minutes % MINUTES_IN_AN_HOUR).toFixed(2));
  return [hours > 0 && count(hours, "hour"), rest > 0 && count(rest, "minute")].filter(Boolean).join(" ");
}

/** @param {Settings} settings */
export function deadlineWords(settings) {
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
export function latenessWords({ grace_minutes, missed }) {
  const grace = grace_minutes ? `${duration(grace_minutes)} of grace` : "no grace";
  const fate = missed === "bot" ? "a bot orders for them" : "their units hold (civil disorder)";
  return `A player who has sent nothing gets ${grace}. Then ${fate}.`;
}

/**
 * @param {Settings} settings
 * @param {boolean} hasFavorMap with one, `press_in_builds` does not apply
 */
export function pressWords(settings, hasFavorMap) {
  if (!settings.press) return "Off: players cannot write to each other.";
  const closed = [];
  if (!settings.press_in_retreats) closed.push("retreats");
  if (!settings.press_in_builds && !hasFavorMap) closed.push("builds");
  return closed.length ? `Open, except during ${listed(closed)}.` : "Always open.";
}

/** @param {State} state */
export function botWords({ settings, table, lobby, may_suggest }) {
  const mayPlay = table.some((seat) => seat.held_by === "bot") || lobby || settings.missed === "bot";
  const words = [
    mayPlay && `Their level is ${settings.bot_level}.`,
    may_suggest && "Players may ask for suggested orders.",
  ];
  return words.filter(Boolean).join(" ");
}
