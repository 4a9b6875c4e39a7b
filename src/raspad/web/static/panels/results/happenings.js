// The things that happened in a phase: as rows, and as the card that explains one place.
import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { badge, button } from "../../lib/widgets.js";
import { sentence } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["Happening"]} Happening */
/** @typedef {(place: string | undefined) => void} Select */

const MINOR = "minor";
const MARKS = { good: "✓", bad: "✕", plain: "·", quiet: "·" };

/**
 * @param {Game} game
 * @param {string} id
 */
export function side(game, id) {
  return id === MINOR ? { ...game.power(id), name: "Minor powers" } : game.power(id);
}

/**
 * @param {Happening[]} happenings
 * @param {Select} select
 * @param {{selected?: string, whose?: (happening: Happening) => {name: string, color: string}}} options
 */
export function rows(happenings, select, { selected, whose } = {}) {
  const items = happenings.map((happening) => {
    const [place] = happening.places;
    const mark = h("span.mark", { class: happening.verdict, "aria-hidden": true }, MARKS[happening.verdict]);
    const what = h("b", {}, mark, happening.what);
    const why = h("span.why", {}, whose && [badge(whose(happening)), " · "], withTerms(sentence(happening.why)));
    // The reason holds links, so it stands beside the button, whose styles stretch it under the whole row.
    const head = place ? button(what, () => select(place), { "aria-current": place === selected }) : what;
    return h("li.happening", {}, head, " ", why);
  });
  return h("ul.happenings", {}, items);
}

/**
 * Lists what happened at a place, and the orders that had a part in it.
 * @param {Happening[]} happenings
 * @param {string} place
 */
export function around(happenings, place) {
  const here = happenings.filter((happening) => happening.places[0] === place);
  const named = here.flatMap((happening) => happening.places);
  const contested = here.map((happening) => happening.contested);
  const hasPart = (/** @type {Happening} */ other) => {
    if (other.places.includes(place)) return true;
    return other.contested !== null && (named.includes(other.places[0]) || contested.includes(other.contested));
  };
  return { here, involved: happenings.filter((happening) => !here.includes(happening) && hasPart(happening)) };
}

/**
 * @param {Game} game
 * @param {string} place
 * @param {ReturnType<typeof around>} found
 * @param {Select} select
 */
export function placeCard(game, place, { here, involved }, select) {
  const whose = (/** @type {Happening} */ happening) => side(game, happening.power);
  const close = () => {
    focusChosenRow();
    select(undefined);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") close();
  };
  return h(
    "div.card",
    { key: place, onkeydown },
    h(
      "div.row",
      {},
      h("h2.grow", {}, game.placeName(place)),
      button("✕", close, { class: "quiet", "aria-label": "Close", "data-heir": true }),
    ),
    rows(here, select, { whose }),
    here.length > 0 && involved.length > 0 && h("h3", {}, "Also involved"),
    rows(involved, select, { whose }),
    here.length + involved.length === 0 && h("p.hint", {}, "Nothing happened here."),
  );
}

/** Gives the focus back to the row that opened the card. */
function focusChosenRow() {
  const row = document.querySelector('.part .happening [aria-current="true"]');
  if (row instanceof HTMLElement) row.focus({ preventScroll: true });
}
