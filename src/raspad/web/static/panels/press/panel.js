// The Press panel. In the address, `with` is a conversation's key, and `part` a message's id or a screen's name.
import { conversationScreen } from "./conversation.js";
import { groupScreen, listScreen } from "./list.js";
import { isReaders, me } from "./people.js";
import { Press } from "./press.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Panel, PanelView } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function pressPanel(game) {
  const press = new Press(game);
  return {
    name: "press",
    label: "Press",
    isOffered: () => !game.state.lobby,
    unread: () => game.state.press.unread,
    view: () => ({ size: "full", ...screen(press) }),
  };
}

/**
 * @param {Press} press
 * @returns {PanelView}
 */
function screen(press) {
  const { game } = press;
  const { with: key, part } = game.address.place;
  if (key && isReaders(game, key)) return { content: conversationScreen(press, key, Number(part) || undefined) };
  if (part === "group" && me(game)) return { content: groupScreen(press) };
  return { content: listScreen(press) };
}
