// The terms of a proposal that are not orders: provinces to leave empty, and a common front.
import { h } from "../../lib/dom.js";
import { badge, button, select } from "../../lib/widgets.js";
import { outsiders } from "./people.js";
import { heading } from "./pieces.js";
import { termsList } from "./proposal.js";
import { attachTapped, TAPPING } from "./proposing.js";

/** @import { PanelView } from "../../game/page.js" */
/** @import { Press } from "./press.js" */

const MOST_LEFT_EMPTY = 12;

/**
 * @param {Press} press
 * @param {string} key
 * @param {string} title
 */
function top(press, key, title) {
  const isEmpty = !press.hasTerms(key);
  const attach = () => isEmpty || attachTapped(press, key);
  return heading(
    title,
    "Back to the proposal",
    () => press.go(key, TAPPING, { replace: true }),
    button("Attach", attach, { class: "primary", "aria-disabled": isEmpty }),
  );
}

/**
 * @param {Press} press
 * @param {string} key
 * @returns {PanelView}
 */
export function emptyingScreen(press, key) {
  const { game } = press;
  const { empty } = press.terms(key);
  const toggle = (/** @type {string | undefined} */ place) => {
    if (!place || !(place in game.variant.provinces)) return;
    if (empty.includes(place)) press.choose(key, { empty: empty.filter((other) => other !== place) });
    else if (empty.length < MOST_LEFT_EMPTY) press.choose(key, { empty: [...empty, place] });
    else game.prompts.say(`a proposal can leave at most ${MOST_LEFT_EMPTY} provinces empty`, { isFault: true });
  };
  const names = Object.entries(game.variant.provinces).sort(([, one], [, other]) => one.localeCompare(other));
  const others = names.filter(([id]) => !empty.includes(id));
  const removers = empty.map((id) => {
    return button(`${game.placeName(id)} ×`, () => toggle(id), {
      key: id,
      "aria-label": `Remove ${game.placeName(id)}`,
    });
  });
  const content = h(
    "div",
    { key: "emptying" },
    top(press, key, "Leave empty"),
    h("div.row", {}, select("Province", [["", "Tap the map, or choose here"], ...others], "", toggle)),
    h("div.chips", {}, removers),
    termsList(game, { empty }),
  );
  const caption = "A proposal: tap a province to leave empty";
  return {
    content,
    map: { scene: game.scene, chosen: empty, caption, isMakeBelieve: true, onTap: toggle },
    size: "half",
  };
}

/**
 * @param {Press} press
 * @param {string} key
 * @returns {PanelView}
 */
export function sidingScreen(press, key) {
  const { game } = press;
  const { against } = press.terms(key);
  const choices = outsiders(game, key).map(({ power, vp }) => {
    const choose = () => press.choose(key, { against: power === against ? null : power });
    const properties = { key: power, "aria-pressed": String(power === against), class: power === against && "primary" };
    return button([badge(game.power(power)), ` ${vp} VP`], choose, properties);
  });
  const content = h(
    "div",
    { key: "siding" },
    top(press, key, "A front against"),
    choices.length ? h("div.chips", {}, choices) : h("p.hint", {}, "Nobody else is left."),
    termsList(game, { against }),
  );
  return { content };
}
