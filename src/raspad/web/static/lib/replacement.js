// Words the confirmation that the GM or the admin gives before a file replaces a game.
/** @import { Schemas } from "../types.js" */

/** @param {Schemas["Replacement"]} replacement */
export function replacementWords({ title, is_another_game, locks_orders, keeps_old_game }) {
  return [
    is_another_game ? `This file is another game, at ${title}.` : `The file is at ${title}.`,
    ...(locks_orders ? ["Players have seen that phase judged, so its orders are locked until reopened."] : []),
    "The position, the history and the orders become the file’s. Seats, links, settings, press and the log stay.",
    "Ready marks and votes to end the game are cleared, and the game pauses with a fresh deadline.",
    keeps_old_game
      ? "The present game is kept with its orders, and the GM can bring it back."
      : "The present game is damaged, so it cannot be brought back.",
  ];
}
