/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function lobbyPanel(game) {
  return { name: "lobby", label: "Lobby", isOffered: () => Boolean(game.state.lobby), view: () => ({ content: null }) };
}
