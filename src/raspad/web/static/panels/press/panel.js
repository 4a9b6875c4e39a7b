/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function pressPanel(game) {
  return { name: "press", label: "Press", isOffered: () => !game.state.lobby, view: () => ({ content: null }) };
}
