/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function ordersPanel(game) {
  return { name: "orders", label: "Orders", isOffered: () => !game.state.lobby, view: () => ({ content: null }) };
}
