// The server's forecast of a command, in words.
import { h } from "../../lib/dom.js";
import { listed, moment } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */

/**
 * @param {Game} game
 * @param {string[]} powers
 */
export function named(game, powers) {
  return listed(powers.map((power) => game.power(power).name));
}

/**
 * @param {Game} game
 * @param {Schemas["Forecast"]} forecast
 * @param {{isJudgeNow: boolean}} options whether judging is what the GM asked for
 */
export function consequences(game, forecast, { isJudgeNow }) {
  const { judging, no_longer_ready, only_bots_left } = forecast;
  const isOnlyBotsNow = only_bots_left && game.state.table.some((seat) => seat.held_by === "person");
  const grave = [
    judging && !isJudgeNow && `${game.state.title} is then judged at once.`,
    judging && isOnlyBotsNow && "Only bots are left, and they play on by themselves.",
  ];
  const plain = [
    !judging && forecast.moves_deadline && newDeadline(forecast),
    no_longer_ready.length > 0 && `No longer marked ready: ${named(game, no_longer_ready)}.`,
  ];
  return [
    grave.map((words) => words && h("p.warning", {}, words)),
    judging && whoIsLeftOut(game, judging),
    plain.map((words) => words && h("p", {}, words)),
  ];
}

/** @param {Schemas["Forecast"]} forecast */
function newDeadline({ deadline, paused, is_over }) {
  if (is_over) return false;
  if (deadline === null) return "This phase then has no deadline.";
  if (paused) return `If you resume at once, the deadline is ${moment(deadline)}.`;
  return `The deadline becomes ${moment(deadline)}.`;
}

/**
 * @param {Game} game
 * @param {Schemas["Judging"]} judging
 */
function whoIsLeftOut(game, { left_out, left_to_bots, not_ready }) {
  if (left_out.length + left_to_bots.length + not_ready.length === 0) return h("p", {}, "Nobody is left out.");
  return [
    left_out.length > 0 && h("p.warning", {}, `Left out, with no orders: ${named(game, left_out)}.`),
    left_to_bots.length > 0 && h("p.warning", {}, `A bot orders for: ${named(game, left_to_bots)}.`),
    not_ready.length > 0 && h("p", {}, `Not ready, but their orders count as they stand: ${named(game, not_ready)}.`),
  ];
}
