/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function gmPanel(game) {
  return { name: "gm", label: "GM", isOffered: () => !game.state.lobby, view: () => ({ content: null }) };
}
