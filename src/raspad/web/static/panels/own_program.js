// Tells a player that their seat is marked as played by a program, and lets them end that.
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";

/** @param {import("../game/game.js").Game} game */
export function ownProgram(game) {
  const seat = game.state.table.find(({ powers }) => powers.includes(game.mine[0]));
  if (!seat?.by_program || game.state.archived) return null;

  async function takeOver() {
    const body = "Stop your program first. The table is told that it no longer plays.";
    if (!(await game.prompts.ask({ title: "Play the seat yourself?", body, yes: "Tell the table" }))) return;
    await game.api.call("put", "/api/games/{id}/program", { body: { name: null } });
    await game.refresh();
  }

  const words = `The table knows that a program plays your seat: ${seat.program}.`;
  return h("div.warning.row", { key: "program" }, h("span.grow", {}, words), button("I am playing again", takeOver));
}
