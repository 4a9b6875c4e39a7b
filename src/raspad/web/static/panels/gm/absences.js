// The seats whose players are absent or have resigned, each of which one tap puts on offer.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { named } from "./consequences.js";
import { invite } from "./seats.js";

/** @import { Game } from "../../game/game.js" */

/** @param {Game} game */
export function seatsToOffer({ state }) {
  return state.outcome ? [] : state.table.filter((seat) => seat.absent && !seat.offered);
}

/**
 * @param {Game} game
 * @param {import("./commands.js").Commands} commands
 * @param {import("./new_seat_links.js").NewSeatLinks} links
 */
export function absences(game, commands, links) {
  const rows = seatsToOffer(game).map(({ powers, held_by }) => {
    const title = named(game, powers);
    const offer = () => commands.attempt("absences", () => invite(game, links, powers).then(() => game.refresh()));
    return h(
      "div.warning.row",
      { key: powers[0] },
      h("span.grow", {}, `The player of ${title} ${held_by === "person" ? "is absent" : "has resigned"}.`),
      button("Offer the seat", offer, { "aria-label": `Offer the seat of ${title}` }),
    );
  });
  return [rows, commands.fault("absences")];
}
