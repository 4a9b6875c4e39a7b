// The real orders: a seat's own, or for the GM any power's.

import { h } from "../../lib/dom.js";
import { servedWithTerms } from "../../lib/terms.js";
import { button, waiting } from "../../lib/widgets.js";
import { listed } from "../../lib/words.js";
import { openQuestions } from "../../ordering/questions.js";
import { pickerView, status, troubleCard } from "../../ordering/views.js";
import { ownProgram } from "../own_program.js";
import { isNewcomer } from "../results/news.js";
import { comingBack } from "./coming_back.js";
import { Ready } from "./ready.js";
import { Suggestion } from "./suggestion.js";
import { Welcome } from "./welcome.js";

/** @import { Orders } from "../../ordering/orders.js" */
/** @import { Game } from "../../game/game.js" */
/** @import { Panel, PanelView } from "../../game/page.js" */

/**
 * @param {Game} game
 * @param {Orders} orders
 * @returns {Panel}
 */
export function ordersPanel(game, orders) {
  const ready = new Ready(game);
  const suggestion = new Suggestion(game);
  const welcome = new Welcome(game);
  const briefing = game.store.part("briefing", { isOpen: false });
  let shownPower = "";

  /**
   * @param {string} power
   * @returns {PanelView}
   */
  function view(power) {
    shownPower = power;
    const picker = orders.picker(power);
    for (const own of game.mine) orders.picker(own).menus();
    if (picker.votable.length) picker.menus(true); // so that a vote can be made at once, and offline
    const draft = suggestion.view(picker);
    if (draft) return draft;
    const content = [
      h("div.row.topline", {}, status(picker), ready.button(picker)),
      !picker.openSlot && [comingBack(game), ownProgram(game)],
      game.state.orders_locked && h("p.warning", {}, "This phase was judged before. Orders are locked until reopened."),
      !picker.openSlot && welcome.view(picker),
      !picker.openSlot && [powerPicker(game, orders.powers, power), othersNotReady(game, power)],
      !picker.openSlot && suggestion.button(picker),
      pickerView(picker, game.scene, { ahead: true }),
      !picker.openSlot && briefingOf(game, power, briefing),
    ];
    return { content, map: { ...picker.map(), scene: game.scene, onTap }, onEscape: () => picker.close() };
  }

  /**
   * @param {string | undefined} place
   * @returns {boolean} whether it meant anything
   */
  function onTap(place) {
    return orders.picker(shownPower).tap(place, () => onTap(place)) || switchToOwner(place);
  }

  /**
   * Switches to whichever of the seat's powers owns the tapped place.
   * @param {string | undefined} place
   */
  function switchToOwner(place) {
    const power = game.mine.find((each) => orders.picker(each).hasOwnAt(place));
    if (!power) return false;
    shownPower = power;
    game.address.go({ panel: "orders", power });
    return orders.picker(power).tap(place);
  }

  return {
    name: "orders",
    label: "Orders",
    isOffered: () => orders.powers.length > 0 && (!game.state.outcome || orders.troubles.length > 0),
    isHome: () =>
      isNewcomer(game) ||
      Boolean(game.state.you?.attendance.missed_because) ||
      (game.mine.length > 0 && game.state.log.seen >= game.state.log.events),
    unread: () => orders.troubles.length + openQuestions(game.state),
    view() {
      if (game.state.outcome) return { content: lostAtTheEnd(orders) };
      const power = orders.powers.find((each) => each === game.address.place.power) ?? game.mine[0];
      if (power) return view(power);
      const words = "Pick a power to see or enter its orders. They include its secret votes.";
      return { content: [h("p", {}, words), powerPicker(game, orders.powers, "")] };
    },
  };
}

/**
 * Shows the changes that were not saved before the game ended.
 * @param {Orders} orders
 */
function lostAtTheEnd(orders) {
  const cards = orders.sheets.flatMap(
    (sheet) => sheet.troubles.map((trouble) => troubleCard(sheet, { ...trouble, slot: undefined })), // no choice is left to make
  );
  return h("div.desk", {}, cards);
}

/**
 * @param {Game} game
 * @param {string[]} powers
 * @param {string} chosen
 */
function powerPicker(game, powers, chosen) {
  const one = (/** @type {string} */ power) =>
    button(game.power(power).name, () => game.address.go({ panel: "orders", power }), {
      key: power,
      "aria-pressed": power === chosen,
    });
  return powers.length > 1 && h("div.chips.powers", {}, powers.map(one));
}

/**
 * @param {Game} game
 * @param {string} shown
 */
function othersNotReady(game, shown) {
  const own = Object.entries(game.state.you?.powers ?? {});
  const waited = own.filter(([power, { awaited, ready }]) => power !== shown && awaited && !ready);
  const names = waited.map(([power]) => game.power(power).name);
  const asked = own.filter(([power, { questions }]) => power !== shown && questions > 0);
  return [
    names.length > 0 && h("p.warning", {}, `Also yours, and not ready: ${listed(names)}`),
    asked.map(([power]) => h("p.warning", {}, `There is a question about ${game.power(power).name}’s orders.`)),
  ];
}

/**
 * @param {Game} game
 * @param {string} power
 * @param {import("../../lib/store.js").Part<{isOpen: boolean}>} part
 */
function briefingOf(game, power, part) {
  const { isOpen } = part.value;
  const turn = button("Briefing", () => part.set({ isOpen: !isOpen }), { "aria-expanded": isOpen });
  if (!isOpen) return [h("div.row", {}, turn)];
  const load = () => game.api.call("get", "/api/games/{id}/briefing/{power}", { path: { power } });
  const answer = game.answers.get(["briefing", power, game.state.turn], load);
  return [h("div.row", {}, turn), answer.value ? servedWithTerms(answer.value.html) : waiting(answer)];
}
