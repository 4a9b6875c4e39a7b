// Ranking the powers: tap them in the order wanted. The buttons never move, so neither does the thumb or the focus.
import { h } from "../../lib/dom.js";
import { badge, button } from "../../lib/widgets.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Content } from "../../lib/dom.js" */

const ADVICE = "Tap as many as you like, the best first. Nobody else sees this.";

/**
 * Lists the open seats, each as its powers. The first power names the seat.
 * @param {Game} game
 */
export function openSeats(game) {
  return game.state.table.filter((seat) => seat.held_by === "nobody").map((seat) => seat.powers);
}

/**
 * @param {Game} game
 * @param {string[]} powers
 */
export function seatName(game, powers) {
  return powers.map((id) => game.power(id).name).join(", ");
}

/**
 * @param {Game} game
 * @param {string[]} prefer
 * @param {(prefer: string[]) => void} change
 * @param {Content} favorButton
 */
export function wishesPicker(game, prefer, change, favorButton) {
  const buttons = openSeats(game).map((powers) => {
    const [seat] = powers;
    const rank = prefer.indexOf(seat) + 1;
    const name = seatName(game, powers);
    const toggle = () => change(rank ? prefer.filter((each) => each !== seat) : [...prefer, seat]);
    const label = [badge({ name, color: game.power(seat).color }), rank > 0 && h("b", {}, ` ${rank}`)];
    return button(label, toggle, { "aria-pressed": rank > 0 });
  });
  return [
    h("h3", { id: "wishes" }, "Powers you would like"),
    h("div.wishes-advice", {}, h("p.hint", {}, ADVICE), favorButton),
    h("div.wishes", { role: "group", "aria-labelledby": "wishes" }, buttons),
  ];
}
