// The card on which one order, vote or ranked list is picked. All that the map can do can be done here by keys.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button, waiting } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Builder, Choice } from "./builder.js" */
/** @import { OrderPicker } from "./picker.js" */

const MOST_LIKELY = 4;
const HEADINGS = { order: "", unread: "", vote: "Vote: ", retreats: "If dislodged: ", winter: "Next Winter: " };

/** @param {OrderPicker} picker */
export function card(picker) {
  const { builder } = picker;
  const isSavedAsItGoes = builder?.isRanked || picker.standingVote;
  const close = button(isSavedAsItGoes ? "Done" : "Cancel", () => picker.close(), { class: "quiet" });
  if (!builder) return h("div.card.builder", { key: "card" }, h("div.row.end", {}, close), waiting(picker.openMenus));
  const { menu } = builder;
  const title = HEADINGS[menu.kind] + menu.title;
  return h(
    `div.card.builder.${menu.kind}`,
    { key: `card ${menu.slot}`, role: "group", "aria-label": title, drawn: showFromTheTop },
    h("div.row", {}, h("b.grow", {}, title), close),
    menu.kind === "vote" && stepper(picker, builder),
    builder.isRanked ? ranking(picker, builder) : likely(picker, builder),
    h("div.chips", {}, verbs(picker, builder)),
    h("div.chips.places", { role: "group", "aria-label": builder.prompt }, places(picker, builder)),
    builder.finished.length > 1 && choices(picker, builder.finished, true),
  );
}

const opened = new WeakSet();

/**
 * Scrolls to the card's top, where the title says whose order this is.
 * @param {HTMLElement} element
 */
function showFromTheTop(element) {
  if (!opened.has(element)) element.closest("#panel")?.scrollTo(0, 0);
  opened.add(element);
}

/**
 * @param {OrderPicker} picker
 * @param {Builder} builder
 */
function verbs(picker, builder) {
  return builder.verbs.map((verb, index) => {
    const isPressed = verb === builder.verb;
    const isHeir = builder.taps.length === 0 && (builder.verb ? isPressed : index === 0);
    return button(verb, () => picker.chooseVerb(verb), { key: verb, "aria-pressed": isPressed, "data-heir": isHeir });
  });
}

/**
 * Neighbours come first, since convoys can reach most of the board.
 * @param {OrderPicker} picker
 * @param {Builder} builder
 */
function places(picker, builder) {
  const named = builder.places.map((place) => ({
    place,
    name: place === builder.taps[0] ? "In place" : picker.game.placeName(place),
  }));
  named.sort((one, other) => one.name.localeCompare(other.name));
  const { placesByConvoy } = builder;
  const lit = new Set(builder.litPlaces);
  const near = named.filter(({ place }) => lit.has(place) && !placesByConvoy.has(place));
  const far = named.filter((each) => !near.includes(each));
  const first = near[0] ?? far[0];
  const chip = (/** @type {{place: string, name: string}} */ { place, name }) =>
    button(name, () => picker.tap(place), { key: `${builder.taps} ${place}`, "data-heir": place === first.place });
  return [near.map(chip), far.length > 0 && h("span.hint.divider", { key: "divider" }, "By convoy"), far.map(chip)];
}

/**
 * @param {OrderPicker} picker
 * @param {Builder} builder
 */
function likely(picker, builder) {
  const found = builder.taps.length ? [] : builder.likely([...picker.sheet.slots.values()]);
  return found.length > 0 && choices(picker, found.slice(0, MOST_LIKELY), false);
}

/**
 * @param {OrderPicker} picker
 * @param {Choice[]} offered
 * @param {boolean} takesFocus
 */
function choices(picker, offered, takesFocus) {
  const one = (/** @type {Choice} */ choice, /** @type {number} */ index) =>
    button(sentence(choice.words), () => picker.give(choice), {
      key: choice.text,
      "data-heir": takesFocus && index === 0,
    });
  return h("div.choices", {}, offered.map(one));
}

/**
 * Draws the buttons that change a vote's points. At its limit a button stays enabled, to keep the focus.
 * @param {OrderPicker} picker
 * @param {Builder} builder
 */
function stepper(picker, { menu }) {
  const { points } = picker;
  const most = picker.sheet.reply?.dp.room[menu.at] ?? 0;
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ to) => {
    const isStuck = to < 1 || (to > most && to > points);
    return button(sign, () => isStuck || picker.setPoints(to), {
      "aria-disabled": isStuck,
      "aria-label": label,
    });
  };
  const vote = picker.standingVote;
  return h(
    "div.row.stepper",
    {},
    step("−", "Fewer points", points - 1),
    h("span", { class: points > most && "bad", "aria-live": "polite" }, `${points} of ${most} DP`),
    step("+", "More points", points + 1),
    h("span.hint.grow", {}, vote ? `On ${vote.order}` : withTerms("A secret vote on what this neutral unit does")),
  );
}

/**
 * @param {OrderPicker} picker
 * @param {Builder} builder
 */
function ranking(picker, { menu }) {
  const entries = picker.entries(menu.slot);
  if (entries.length === 0) return h("p.hint", {}, "Add choices, the most wanted first. The first legal one is taken.");
  const items = entries.map((entry, index) => {
    const others = entries.filter((other) => other !== entry);
    const raised = [...others.slice(0, index - 1), entry, ...others.slice(index - 1)];
    return h(
      "li",
      { key: entry.order },
      h("span.grow", {}, `${index + 1}. ${sentence(entry.words)}`),
      index > 0 &&
        button("↑", () => picker.rank(menu, raised), { class: "quiet", "aria-label": `Raise ${entry.order}` }),
      button("×", () => picker.rank(menu, others), { class: "quiet", "aria-label": `Remove ${entry.order}` }),
    );
  });
  return h("ol.ranking", {}, items);
}
