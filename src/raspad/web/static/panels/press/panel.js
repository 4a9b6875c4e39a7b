// The Press panel. In the address, `with` is a conversation's key, and `part` a message's id or a screen's name.
import { conversationScreen } from "./conversation.js";
import { groupScreen, listScreen } from "./list.js";
import { isReaders, me } from "./people.js";
import { Press } from "./press.js";
import { DRAWN, drawnScreen } from "./proposal.js";
import { EMPTYING, PICKING, pickingScreen, SIDING, TAPPING, tappingScreen } from "./proposing.js";
import { emptyingScreen, sidingScreen } from "./terms.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Panel, PanelView } from "../../game/page.js" */

/**
 * @param {Game} game
 * @param {import("./press.js").OrderSources} sources
 * @returns {Panel}
 */
export function pressPanel(game, sources) {
  const press = new Press(game, sources);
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
  if (!key || !isReaders(game, key)) {
    return { content: part === "group" && me(game) ? groupScreen(press) : listScreen(press) };
  }
  if (part?.startsWith(DRAWN)) return drawnScreen(press, key, Number(part.slice(DRAWN.length)));
  if (part === TAPPING && press.canPropose(key)) return tappingScreen(press, key);
  if (part === PICKING && press.canPropose(key)) return pickingScreen(press, key);
  if (part === EMPTYING && press.canPropose(key)) return emptyingScreen(press, key);
  if (part === SIDING && press.canPropose(key)) return sidingScreen(press, key);
  return { content: conversationScreen(press, key, Number(part) || undefined) };
}
