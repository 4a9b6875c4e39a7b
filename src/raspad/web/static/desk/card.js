// The card on which one order, vote or ranked list is picked. All that the map can do can be done here by keys.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button, waiting } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Builder, Choice } from "./builder.js" */
/** @import { Desk } from "./desk.js" */

const MOST_LIKELY = 4;
const HEADINGS = { order: "", unread: "", vote: "Vote: ", retreats: "If dislodged: ", winter: "Next Winter: " };

/** @param {Desk} desk */
export function card(desk) {
  const { builder } = desk;
  const close = button(builder?.isRanked ? "Done" : "Cancel", () => desk.close(), { class: "quiet" });
  if (!builder) return h("div.card.builder", { key: "card" }, h("div.row.end", {}, close), waiting(desk.openMenus));
  const { menu } = builder;
  const title = HEADINGS[menu.kind] + menu.title;
  return h(
    `div.card.builder.${menu.kind}`,
    { key: `card ${menu.slot}`, role: "group", "aria-label": title, drawn: showFromTheTop },
    h("div.row", {}, h("b.grow", {}, title), close),
    menu.kind === "vote" && stepper(desk, builder),
    builder.isRanked ? ranking(desk, builder) : likely(desk, builder),
    h("div.chips", {}, verbs(desk, builder)),
    h("div.chips.places", { role: "group", "aria-label": builder.prompt }, places(desk, builder)),
    builder.finished.length > 1 && choices(desk, builder.finished, true),
  );
}

const opened = new WeakSet();

/**
 * The rows may have been scrolled, and the title says whose order this is.
 * @param {HTMLElement} element
 */
function showFromTheTop(element) {
  if (!opened.has(element)) element.closest("#panel")?.scrollTo(0, 0);
  opened.add(element);
}

/**
 * @param {Desk} desk
 * @param {Builder} builder
 */
function verbs(desk, builder) {
  return builder.verbs.map((verb, index) => {
    const isPressed = verb === builder.verb;
    const isHeir = builder.taps.length === 0 && (builder.verb ? isPressed : index === 0);
    return button(verb, () => desk.chooseVerb(verb), { key: verb, "aria-pressed": isPressed, "data-heir": isHeir });
  });
}

/**
 * Neighbours come first, since convoys can reach most of the board.
 * @param {Desk} desk
 * @param {Builder} builder
 */
function places(desk, builder) {
  const named = builder.places.map((place) => ({
    place,
    name: place === builder.taps[0] ? "In place" : desk.game.placeName(place),
  }));
  named.sort((one, other) => one.name.localeCompare(other.name));
  const { placesByConvoy } = builder;
  const lit = new Set(builder.litPlaces);
  const near = named.filter(({ place }) => lit.has(place) && !placesByConvoy.has(place));
  const far = named.filter((each) => !near.includes(each));
  const first = near[0] ?? far[0];
  const chip = (/** @type {{place: string, name: string}} */ { place, name }) =>
    button(name, () => desk.tap(place), { key: `${builder.taps} ${place}`, "data-heir": place === first.place });
  return [near.map(chip), far.length > 0 && h("span.hint.divider", { key: "divider" }, "By convoy"), far.map(chip)];
}

/**
 * @param {Desk} desk
 * @param {Builder} builder
 */
function likely(desk, builder) {
  const found = builder.taps.length ? [] : builder.likely([...desk.sheet.slots.values()]);
  return found.length > 0 && choices(desk, found.slice(0, MOST_LIKELY), false);
}

/**
 * @param {Desk} desk
 * @param {Choice[]} offered
 * @param {boolean} takesFocus
 */
function choices(desk, offered, takesFocus) {
  const one = (/** @type {Choice} */ choice, /** @type {number} */ index) =>
    button(sentence(choice.words), () => desk.give(choice), {
      key: choice.text,
      "data-heir": takesFocus && index === 0,
    });
  return h("div.choices", {}, offered.map(one));
}

/**
 * At its limit a button keeps the focus, which a disabled one would drop.
 * @param {Desk} desk
 * @param {Builder} builder
 */
function stepper(desk, { menu }) {
  const { points } = desk.card.value;
  const most = desk.sheet.reply?.dp.room[menu.at] ?? 0;
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ to) => {
    const isStuck = to < 1 || (to > most && to > points);
    return button(sign, () => isStuck || desk.card.set({ points: to }), {
      "aria-disabled": isStuck,
      "aria-label": label,
    });
  };
  const [vote, ...others] = desk.entries(menu.slot);
  const standing = menu.choices.find((choice) => choice.text === vote?.order);
  const isChanged = standing && others.length === 0 && vote.points !== points; // it would drop the others
  return h(
    "div.row.stepper",
    {},
    step("−", "Fewer points", points - 1),
    h("span", { class: points > most && "bad", "aria-live": "polite" }, `${points} of ${most} DP`),
    step("+", "More points", points + 1),
    isChanged
      ? button(`Put ${points} on the same order`, () => desk.give(standing))
      : h("span.hint.grow", {}, withTerms("A secret vote on what this neutral unit does")),
  );
}

/**
 * @param {Desk} desk
 * @param {Builder} builder
 */
function ranking(desk, { menu }) {
  const entries = desk.entries(menu.slot);
  if (entries.length === 0) return h("p.hint", {}, "Add choices, the most wanted first. The first legal one is taken.");
  const items = entries.map((entry, index) => {
    const others = entries.filter((other) => other !== entry);
    const raised = [...others.slice(0, index - 1), entry, ...others.slice(index - 1)];
    return h(
      "li",
      { key: entry.order },
      h("span.grow", {}, `${index + 1}. ${sentence(entry.words)}`),
      index > 0 && button("↑", () => desk.rank(menu, raised), { class: "quiet", "aria-label": `Raise ${entry.order}` }),
      button("×", () => desk.rank(menu, others), { class: "quiet", "aria-label": `Remove ${entry.order}` }),
    );
  });
  return h("ol.ranking", {}, items);
}
