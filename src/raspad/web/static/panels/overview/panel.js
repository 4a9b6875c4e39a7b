/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function overviewPanel(game) {
  return { name: "overview", label: "Game", isOffered: () => !game.state.lobby, view: () => ({ content: null }) };
}
