// What the symbols on a map mean.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { waiting } from "../lib/widgets.js";

/** @import { Schemas } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { MapName } from "./stage.js" */

const FAVOR_KEY =
  "Each colour is one nuclear power’s slice, and each piece a player’s embassy. A space’s number is its Favor. " +
  "The outer strips are the Perimeter.";
const SYMBOL_BOX = "-44 -28 88 56";

/**
 * @param {Game} game
 * @param {MapName} map
 */
export function legend(game, map) {
  const answer = game.answers.get(["legend"], () => game.api.call("get", "/api/games/{id}/legend"), game.state.turn);
  const key = map === "favor" && h("p", {}, withTerms(FAVOR_KEY));
  return [h("h2", {}, "Legend"), key, answer.value ? legendList(answer.value[map]) : waiting(answer)];
}

/** @param {Schemas["LegendEntryReply"][]} entries */
export function legendList(entries) {
  return h("ul.legend", {}, entries.map(entry));
}

/** @param {Schemas["LegendEntryReply"]} entry */
function entry({ symbol, words }) {
  return h("li", {}, h("svg", { viewBox: SYMBOL_BOX, "aria-hidden": true, innerHTML: symbol }), withTerms(words));
}
