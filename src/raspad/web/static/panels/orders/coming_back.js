// Tells a player that they count as absent, or that the game waits for someone to turn up.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";

/** @param {import("../../game/game.js").Game} game */
export function comingBack(game) {
  const words = game.state.you?.attendance.missed_because;
  async function comeBack() {
    await game.api.call("post", "/api/games/{id}/return");
    await game.refresh();
  }
  return words && h("div.warning.row", {}, h("span.grow", { role: "status" }, words), button("I am back", comeBack));
}
