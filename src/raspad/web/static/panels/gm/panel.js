// The GM's panel. Its parts are named in the address.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { absences, seatsToOffer } from "./absences.js";
import { clockPart } from "./clock.js";
import { Commands } from "./commands.js";
import { editPart } from "./edit.js";
import { managePart } from "./manage.js";
import { NewSeatLinks } from "./new_seat_links.js";
import { seatsPart } from "./seats.js";
import { secretParts } from "./secrets.js";
import { settingsPart } from "./settings.js";
import { turnPart } from "./turn.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Panel, PanelView } from "../../game/page.js" */
/**
 * @typedef {object} GmPart
 * @property {string} name as it stands in the address
 * @property {string} [label] with none, it is reached from the first part
 * @property {boolean} isOffered
 * @property {() => PanelView} view
 */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function gmPanel(game) {
  const commands = new Commands(game);
  const links = new NewSeatLinks(game);
  const turn = turnPart(game, commands);
  const clock = clockPart(game, commands);
  const seats = seatsPart(game, commands, links);
  const edit = editPart(game, commands);
  const settings = settingsPart(game, commands);
  const manage = managePart(game, commands);
  const { orders, preview } = secretParts(game, commands);
  const isGm = () => game.state.role === "gm";

  /** @returns {GmPart[]} */
  function parts() {
    const { archived, lobby, outcome } = game.state;
    const hasStarted = !archived && !lobby;
    const isPlaying = hasStarted && !outcome;
    return [
      { name: "turn", label: "Turn", isOffered: hasStarted, view: turn },
      { name: "clock", label: "Clock", isOffered: isPlaying, view: clock },
      { name: "seats", label: "Seats", isOffered: hasStarted, view: seats },
      { name: "edit", label: "Edit", isOffered: isPlaying, view: edit },
      { name: "settings", label: "Settings", isOffered: !archived, view: settings },
      { name: "manage", label: "Manage", isOffered: true, view: manage },
      { name: "orders", isOffered: isPlaying, view: orders },
      { name: "preview", isOffered: isPlaying, view: preview },
    ];
  }

  /** @returns {PanelView} */
  function view() {
    const offered = parts().filter((part) => part.isOffered);
    const open = offered.find((part) => part.name === game.address.place.part) ?? offered[0];
    const current = open.label ? open : offered[0];
    const choice = (/** @type {GmPart} */ { name, label }) =>
      button(label, () => game.address.go({ panel: "gm", part: name }), {
        key: name,
        "aria-current": name === current.name,
      });
    const choices = offered.filter((part) => part.label).map(choice);
    const shown = open.view();
    const content = [
      choices.length > 1 && h("nav.topline.sections", { "aria-label": "The GM’s pages" }, choices),
      links.view(),
      h("div", {}, open.name === "turn" && absences(game, commands, links)),
      h("div.gm-part", { key: open.name, "aria-busy": commands.part.value.isBusy }, shown.content),
    ];
    return { size: "full", ...shown, content };
  }

  return { name: "gm", label: "GM", isOffered: isGm, isHome: isGm, unread: () => seatsToOffer(game).length, view };
}
