// An order on its way to being picked from a menu: a verb, and the places tapped so far.
/** @import { Schemas } from "../types.js" */
/** @import { Slot } from "./sheet.js" */
/** @typedef {Schemas["MenuReply"]} Menu */
/** @typedef {Schemas["ChoiceReply"]} Choice */

const FIRST_VERBS = { vote: ["Support", "Move"], other: ["Move", "Retreat", "Build army"] };
const BY_CONVOY = "Go by convoy";

/** @type {Record<string, string[]>} what to tap, at each step */
const PROMPTS = {
  Support: ["Tap the unit to support", "Tap where it goes or stays"],
  Convoy: ["Tap the army to carry", "Tap where it is going"],
};

export class Builder {
  /**
   * @param {Menu} menu
   * @param {string} verb left empty, the usual one
   * @param {string[]} taps
   */
  constructor(menu, verb, taps) {
    this.menu = menu;
    this.taps = taps;
    this.verbs = [...new Set(menu.choices.flatMap((choice) => choice.verbs))];
    this.verb = verb || this.#usualVerb();
    this.matching = menu.choices.filter(
      (choice) => choice.verbs.includes(this.verb) && taps.every((place, index) => choice.taps[index] === place),
    );
  }

  /** Picks the verb to start with. It must be one that needs a tap, since any other would be given at once. */
  #usualVerb() {
    const needsTap = (/** @type {string} */ verb) =>
      this.menu.choices.some((choice) => choice.verbs.includes(verb) && choice.taps.length > 0);
    return FIRST_VERBS[this.menu.kind === "vote" ? "vote" : "other"].find(needsTap) ?? "";
  }

  get isRanked() {
    return this.menu.kind === "retreats" || this.menu.kind === "winter";
  }

  /** Those that can be tapped next. */
  get places() {
    return [...new Set(this.matching.flatMap((choice) => choice.taps[this.taps.length] ?? []))];
  }

  /** A far-fetched place can be tapped too, but lighting it would light the whole board. */
  get litPlaces() {
    const relevant = this.matching.filter((choice) => !choice.is_far);
    const near = new Set(relevant.flatMap((choice) => choice.taps[this.taps.length] ?? []));
    return near.size > 0 ? [...near] : this.places;
  }

  /** Those of the places that the server also files under the convoy's verb, while another is chosen. */
  get placesByConvoy() {
    const carried = this.matching.filter((choice) => this.verb !== BY_CONVOY && choice.verbs.includes(BY_CONVOY));
    return new Set(carried.flatMap((choice) => choice.taps[this.taps.length] ?? []));
  }

  /** The choices that need no more taps. There are several where coasts or convoy routes differ. */
  get finished() {
    return this.matching.filter((choice) => choice.taps.length === this.taps.length);
  }

  get prompt() {
    if (this.finished.length > 1) return "Which one?";
    if (!this.verb) return "Pick an order";
    return PROMPTS[this.verb]?.[this.taps.length] ?? "Tap where";
  }

  /**
   * Supports and convoys for what has been ordered already.
   * @param {Slot[]} slots
   */
  likely(slots) {
    const given = slots.filter((slot) => (slot.kind === "order" || slot.kind === "vote") && slot.at !== this.menu.at);
    const plans = given.flatMap((slot) => slot.entries.map((entry) => ({ at: slot.at, aim: entry.aim })));
    const helps = (/** @type {Choice} */ { taps }) => plans.some(({ at, aim }) => taps[0] === at && taps[1] === aim);
    const isForHolding = (/** @type {Choice} */ { taps }) => taps[0] === taps[1];
    const found = this.menu.choices.filter(helps);
    return [...found.filter((choice) => !isForHolding(choice)), ...found.filter(isForHolding)];
  }
}
