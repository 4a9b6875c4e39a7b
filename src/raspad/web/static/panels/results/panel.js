/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function resultsPanel(game) {
  return { name: "results", label: "Results", isOffered: () => !game.state.lobby, view: () => ({ content: null }) };
}
