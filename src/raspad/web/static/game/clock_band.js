// The band at the foot of the header: why the game is paused, closed orders, or a request for a break.
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { moment } from "../lib/words.js";
import { ownSeat, requestWords, seatNames, wishFor } from "./breaks.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function clockBand(game) {
  const lines = [pauseLine(game), graceLine(game), requestLine(game)].filter(Boolean);
  return lines.length > 0 && h("div", { id: "clock-band" }, lines);
}

/** @param {Game} game */
function pauseLine({ state: { pause, archived } }) {
  if (!pause || archived) return null;
  return h("p", { key: "pause" }, `${pause.words}${pause.until === null ? "" : ` until ${moment(pause.until)}`}.`);
}

/** @param {Game} game */
function graceLine(game) {
  const closed = game.state.closed_in_grace;
  if (closed.length === 0) return null;
  const whose = closed.length < game.mine.length ? `The orders of ${seatNames(game, closed)}` : "Your orders";
  return h("p", { key: "grace" }, `${whose} are closed: in grace, only late players may order.`);
}

/**
 * Puts the shortest request to the GM, or to a player who has yet to answer.
 * @param {Game} game
 */
function requestLine(game) {
  const { breaks, role, pause } = game.state;
  const request = breaks?.requests[0];
  if (!breaks || !request) return null;
  const seat = ownSeat(game);
  const answered = [...breaks.play_on, ...breaks.requests.flatMap((each) => each.seats)];
  if (role !== "gm" && (seat === undefined || answered.includes(seat))) return null;
  return h(
    "div.row",
    { key: `request ${request.until}` },
    h("p.grow", {}, requestWords(game, request)),
    button("Agree", () => wishFor(game, request.until)),
    pause?.reason !== "break" && button("No", () => wishFor(game, null)), // in a break, that would ask to end it
  );
}
