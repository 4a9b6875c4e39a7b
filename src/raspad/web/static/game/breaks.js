// What the header and the Break section share: the table's requests for a break, and answering them.
import { listed, moment } from "../lib/words.js";

/** @import { Game } from "./game.js" */
/** @import { Schemas } from "../types.js" */

/**
 * Returns the reader's seat, if it has a say in a break.
 * @param {Game} game
 */
export function ownSeat({ state, mine }) {
  return state.breaks?.deciders.find((seat) => mine.includes(seat));
}

/**
 * @param {Game} game
 * @param {string[]} seats
 */
export function seatNames(game, seats) {
  return listed(seats.map((seat) => game.power(seat).name));
}

/**
 * @param {Game} game
 * @param {Schemas["BreakRequestReply"]} request
 */
export function requestWords(game, { seats: [asker], until }) {
  const who = game.mine.includes(asker) ? "You ask" : `${game.power(asker).name} asks`;
  return `${who} for a break until ${moment(until)}.`;
}

/**
 * Asks for a break, or agrees to one. Null withdraws a request, or else asks to play on.
 * @param {Game} game
 * @param {number | null} until
 */
export async function wishFor(game, until) {
  await game.api.call("put", "/api/games/{id}/break", { body: { until } });
  await game.refresh();
}
