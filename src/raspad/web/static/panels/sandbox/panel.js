/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function sandboxPanel(game) {
  return { name: "sandbox", label: "Sandbox", isOffered: () => !game.state.lobby, view: () => ({ content: null }) };
}
