// Turns taps into one power's orders. A seat, the GM, the sandbox and proposals all use it.
import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { Builder } from "./builder.js";

/** @import { Game } from "../game/game.js" */
/** @import { MapView } from "../game/stage.js" */
/** @import { Scene, Schemas } from "../types.js" */
/** @import { Choice, Menu } from "./builder.js" */
/** @import { Sheet } from "./sheet.js" */
/** @typedef {Pick<Schemas["EntryReply"], "value" | "text" | "words" | "aim">} Given */
/**
 * @typedef {object} Setting
 * @property {string} power
 * @property {Sheet} sheet
 * @property {() => Scene["position"] | null} position null for the game's own
 */

const CLOSED = { slot: "", phase: "", verb: "", taps: /** @type {string[]} */ ([]), points: 0 };

export class OrderPicker {
  /** @type {{phase: string, again: () => unknown}[]} Taps that came before the answers that give them a meaning. */
  #held = [];

  /**
   * @param {Game} game
   * @param {Setting} setting
   */
  constructor(game, { power, sheet, position }) {
    this.game = game;
    this.power = power;
    this.sheet = sheet;
    this.position = position;
    this.card = game.store.part(`card/${sheet.source.name}`, CLOSED);
    const screen = { last: { slot: "", phase: "" }, voteFor: "", isAheadOpen: false };
    this.screen = game.store.part(`picker/${sheet.source.name}`, screen);
    game.store.subscribe(() => this.#releaseTaps());
  }

  /**
   * @param {boolean} votes the neutral units', in place of the power's own
   * @param {string | null} at only this one's, with its far-fetched convoys too
   */
  menus(votes = false, at = null) {
    const body = { power: this.power, position: this.position(), votes, at };
    const key = ["menus", body, body.position ? null : this.game.state.turn];
    return this.game.answers.get(key, () => this.game.api.call("post", "/api/games/{id}/menus", { body }));
  }

  /** @param {Menu["kind"]} kind */
  menusOf(kind) {
    return this.menus(kind === "vote").value?.menus.filter((menu) => menu.kind === kind) ?? [];
  }

  /** @param {string | undefined} place */
  hasOwnAt(place) {
    return this.menusOf("order").some((menu) => menu.at === place);
  }

  get votable() {
    return Object.keys(this.sheet.reply?.dp.room ?? {});
  }

  /** The slot whose card is open. */
  get openSlot() {
    const { slot, phase } = this.card.value;
    return phase === this.sheet.source.phase() ? slot : "";
  }

  /** The slot that was last worked on in this phase. Its row takes the focus back. */
  get lastSlot() {
    const { slot, phase } = this.screen.value.last;
    return phase === this.sheet.source.phase() ? slot : "";
  }

  get openMenus() {
    return this.menus(this.openSlot.startsWith("vote:"));
  }

  get builder() {
    const menu = this.openSlot && this.openMenus.value?.menus.find((each) => each.slot === this.openSlot);
    if (!menu) return null;
    const whole = menu.kind === "vote" && this.menus(true, menu.at).value?.menus[0];
    return new Builder(whole || menu, this.card.value.verb, this.card.value.taps);
  }

  /** @param {string} slot */
  entries(slot) {
    return this.sheet.slots.get(slot)?.entries ?? [];
  }

  /** The vote that is already on the open card's unit. */
  get standingVote() {
    return this.openSlot.startsWith("vote:") ? this.entries(this.openSlot).at(0) : undefined;
  }

  /** The DP that the open card shows: its standing vote's, or else those that its vote will have. */
  get points() {
    return this.standingVote?.points ?? this.card.value.points;
  }

  /** @param {number} points saved at once, if the open card has a standing vote */
  setPoints(points) {
    this.card.set({ points });
    const slot = this.sheet.slots.get(this.openSlot);
    const vote = this.standingVote;
    if (!slot || !vote) return;
    const changed = entryOf({ ...vote, text: vote.order }, points);
    this.sheet.set(slot.slot, slot.entries.with(0, changed), slot);
  }

  /** @param {string} slot */
  open(slot) {
    const points = slot.startsWith("vote:") ? 1 : 0;
    this.card.set({ ...CLOSED, slot, phase: this.sheet.source.phase(), points });
    this.screen.set({ last: { slot, phase: this.sheet.source.phase() } });
  }

  close() {
    this.#held = [];
    this.card.set({ slot: "" });
  }

  /** @param {string} verb */
  chooseVerb(verb) {
    this.card.set({ verb, taps: [] });
    return this.#giveIfFinished();
  }

  /**
   * @param {string | undefined} place
   * @param {() => unknown} again repeats the tap, if it must wait for something to load
   * @returns {boolean} whether it meant anything here
   */
  tap(place, again = () => this.tap(place)) {
    const { builder } = this;
    const isOnOffer = Boolean(place && builder?.places.includes(place));
    const isClear = isOnOffer || (!this.openSlot && this.hasOwnAt(place));
    if (place && (this.#held.length > 0 || (!isClear && this.#isLoading))) {
      this.#held.push({ phase: this.sheet.source.phase(), again });
      return true;
    }
    if (place && builder && isOnOffer) {
      this.card.set({ taps: [...builder.taps, place] });
      this.#giveIfFinished();
      return true;
    }
    const own = this.menusOf("order").find((menu) => menu.at === place);
    if (own && own.slot !== this.openSlot) this.open(own.slot);
    else if (this.openSlot) this.#miss(place);
    else if (place && this.votable.includes(place)) this.open(`vote:${place}`);
    else return false;
    return true;
  }

  get #isLoading() {
    const { builder, sheet } = this;
    const needed = [this.menus(), this.openMenus, { value: sheet.reply, fault: sheet.fault }];
    if (builder?.menu.kind === "vote") needed.push(this.menus(true, builder.menu.at));
    return needed.some(({ value, fault }) => !value && !fault);
  }

  #releaseTaps() {
    if (this.#held.length === 0 || this.#isLoading) return;
    for (const { phase, again } of this.#held.splice(0)) if (phase === this.sheet.source.phase()) again();
  }

  /**
   * Handles a tap on a place that is not on offer. A tap that was meant as a destination never starts a vote.
   * @param {string | undefined} place
   */
  #miss(place) {
    const { builder } = this;
    if (place && builder?.verb && place !== builder.menu.at) {
      this.game.prompts.say(`${builder.menu.title}: “${builder.verb}” cannot reach ${this.game.placeName(place)}`);
    }
    if (!builder?.isRanked) this.close();
  }

  #giveIfFinished() {
    const { builder } = this;
    if (builder?.finished.length === 1 && builder.places.length === 0) return this.give(builder.finished[0]);
  }

  /** @param {Choice} choice from the open menu */
  async give(choice) {
    const { builder } = this;
    if (!builder) return;
    const { menu } = builder;
    const entry = entryOf(choice, this.points);
    if (builder.isRanked) {
      this.card.set({ taps: [], verb: choice.taps.length ? builder.verb : "" });
      return this.rank(menu, [...this.entries(menu.slot).filter((other) => other.order !== entry.order), entry]);
    }
    this.close();
    if (menu.is_adjustment) this.#makeRoomFor(menu);
    this.sheet.set(menu.slot, [entry], { ...menu, route: [menu.at, ...choice.taps] });
    await this.#orderLinks(choice.links ?? []);
  }

  /**
   * @param {Menu} menu
   * @param {Schemas["EntryReply"][]} entries the most wanted first
   */
  rank(menu, entries) {
    this.sheet.set(menu.slot, entries, menu);
  }

  /** @param {string} name */
  remove(name) {
    const slot = this.sheet.slots.get(name);
    if (slot) this.sheet.set(name, [], { at: slot.at, kind: slot.kind });
    this.screen.set({ last: { slot: name, phase: this.sheet.source.phase() } });
  }

  /**
   * Removes an earlier build or disband, if a new one would be one too many.
   * @param {Menu} menu
   */
  #makeRoomFor(menu) {
    const others = this.menusOf("order").filter((other) => other.is_adjustment && other !== menu);
    const given = others.filter((other) => this.entries(other.slot).length > 0);
    if (given.length === 0 || given.length < (this.menus().value?.adjustments ?? 0)) return;
    const [{ slot }] = given;
    this.game.prompts.say(`That was one too many, so it replaces ${this.entries(slot)[0].text}`);
    this.remove(slot);
  }

  /**
   * One's own units on a convoy's route are ordered to carry it. One that has other orders is asked about.
   * @param {Schemas["LinkOrderReply"][]} links
   */
  async #orderLinks(links) {
    const needed = links.filter((link) => this.entries(link.slot)[0]?.order !== link.text);
    const busy = needed.filter((link) => this.entries(link.slot).length > 0);
    const order = (/** @type {Schemas["LinkOrderReply"]} */ link) => {
      const at = this.menusOf("order").find((menu) => menu.slot === link.slot)?.at ?? "";
      this.sheet.set(link.slot, [entryOf({ ...link, aim: at }, 0)], { at, kind: "order" });
    };
    for (const link of needed) if (!busy.includes(link)) order(link);
    if (busy.length === 0) return;
    const held = listed(busy.map((link) => this.entries(link.slot)[0].text));
    const isAgreed = await this.game.prompts.ask({
      title: "Change the carrier’s order too?",
      body: h("p", {}, `The convoy needs ${listed(busy.map((link) => link.text))}. You have ordered ${held}.`),
      yes: "Change it",
      no: "Keep it",
    });
    if (isAgreed) for (const link of busy) order(link);
  }

  /** @returns {Omit<MapView, "scene">} */
  map() {
    const { builder, sheet } = this;
    const unsaved = [...sheet.slots.values()].filter((slot) => slot.route);
    const replaced = sheet.reply?.slots.filter((slot) => unsaved.some((other) => other.slot === slot.slot)) ?? [];
    const drawn = {
      overlays: sheet.reply ? [sheet.reply.overlay] : [],
      sketches: unsaved.map((slot) => slot.route ?? []),
      replaced: replaced.flatMap((slot) => slot.entries.map((entry) => entry.order)),
      onTap: (/** @type {string | undefined} */ place) => this.tap(place),
    };
    const name = `${sheet.source.name} ${sheet.source.phase()}`;
    if (!builder) {
      const own = this.menusOf("order");
      const idle = own.filter((menu) => this.entries(menu.slot).length === 0);
      const hasBegun = this.card.value.phase === sheet.source.phase(); // and then the map stays where it is
      const follow = own.length && !hasBegun ? { key: name, places: own.map((menu) => menu.at) } : undefined;
      return { ...drawn, lit: idle.map((menu) => menu.at), follow };
    }
    const chosen = [builder.menu.at, ...builder.taps].filter(Boolean);
    return {
      ...drawn,
      lit: builder.litPlaces,
      chosen,
      caption: builder.prompt,
      follow: { key: `${name} ${builder.menu.slot} ${builder.taps}`, places: chosen.length ? chosen : builder.places },
    };
  }
}

/**
 * Makes the entry that shows a choice until the server has answered.
 * @param {Given} choice
 * @param {number} points
 * @returns {Schemas["EntryReply"]}
 */
function entryOf({ value, text, words, aim }, points) {
  const withPoints = points ? `${points}: ${text}` : text;
  return { value, text: withPoints, order: text, words, points, aim, trouble: "", is_void: false };
}
