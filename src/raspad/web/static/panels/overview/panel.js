// The game as a whole: the standings, its rules, notices, and the reader's own link.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { about } from "./about.js";
import { createBreak, offersBreak } from "./break.js";
import { Channels } from "./channels.js";
import { keepBoards } from "./kept_board.js";
import { createLeaving } from "./leaving.js";
import { createLostLink } from "./lost_link.js";
import { createNotices } from "./notices.js";
import { createPrivateLink } from "./private_link.js";
import { standings } from "./standings.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Panel, PanelView } from "../../game/page.js" */
/** @typedef {{name: string, label: string, isOffered: boolean, unread?: number, view: () => PanelView}} Section */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function overviewPanel(game) {
  const channels = new Channels(game);
  const notices = createNotices(game, channels);
  const privateLink = createPrivateLink(game);
  const lostLink = createLostLink(game, channels);
  const breakView = createBreak(game);
  const leaving = createLeaving(game);
  const unread = () => game.state.failing_channels ?? 0;
  keepBoards(game);

  /** @returns {Section[]} */
  function sections() {
    const { role, lobby } = game.state;
    const isMember = role !== "spectator" || Boolean(lobby?.you);
    return [
      { name: "standings", label: "Standings", isOffered: !lobby, view: () => standings(game, leaving()) },
      { name: "about", label: "About", isOffered: true, view: () => about(game) },
      { name: "break", label: "Break", isOffered: offersBreak(game), view: breakView },
      { name: "notices", label: "Notices", isOffered: isMember, unread: unread(), view: notices },
      { name: "link", label: "My link", isOffered: isMember, view: privateLink },
      { name: "link", label: "Lost your link?", isOffered: !isMember, view: lostLink },
    ];
  }

  function view() {
    const offered = sections().filter((section) => section.isOffered);
    const open = offered.find((section) => section.name === game.address.place.part) ?? offered[0];
    const shown = open.view();
    const choices = offered.map((section) => choice(game, section, section === open));
    const menu = h("nav.topline.sections", { "aria-label": "Sections" }, choices);
    return { ...shown, content: [menu, h("div", { key: open.name }, shown.content)] };
  }

  return {
    name: "overview",
    label: "Game",
    isOffered: () => true,
    isHome: () => game.state.role === "spectator" && !game.state.lobby,
    unread,
    view,
  };
}

/**
 * @param {Game} game
 * @param {Section} section
 * @param {boolean} isOpen
 */
function choice(game, { name, label, unread = 0 }, isOpen) {
  const open = () => game.address.go({ panel: "overview", part: name });
  return button([label, unread > 0 && [" ", h("span.count", {}, unread)]], open, { key: name, "aria-current": isOpen });
}
