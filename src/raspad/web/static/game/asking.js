// Asking about the map. The answer lies over the panel, which stays as it was beneath, with any half-made order.
import { draw, h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button, select, waiting } from "../lib/widgets.js";
import { legend } from "./legend.js";

/** @import { Scene, Schemas } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Stage } from "./stage.js" */

const CLOSED = { isOn: false, place: "", unit: "", address: "" };

export class Asking {
  /** @type {Element | null} */
  #focusedBefore = null;
  #drawnFor = "";

  /**
   * @param {Game} game
   * @param {Stage} stage
   * @param {HTMLElement} panel
   */
  constructor(game, stage, panel) {
    this.game = game;
    this.stage = stage;
    this.panel = panel;
    this.part = game.store.part("asking", CLOSED);
    this.element = document.createElement("section");
    Object.assign(this.element, { id: "asking", hidden: true, tabIndex: 0, ariaLabel: "About the map" });
    panel.after(this.element);
  }

  /** It does not outlive the address at which it was opened. */
  get isOpen() {
    return this.part.value.address === location.href;
  }

  /** In this mode every tap asks. Out of it, only a tap that means nothing to the panel does. */
  get isOn() {
    return this.isOpen && this.part.value.isOn;
  }

  /**
   * @param {string} place
   * @param {string} [unit] as the map marks it; its card comes first
   */
  ask(place, unit = "") {
    this.part.set({ isOn: this.isOn, place, unit, address: location.href });
  }

  close() {
    if (this.part.value.address) this.part.set(CLOSED);
  }

  control() {
    const turnOn = () => this.part.set({ ...CLOSED, isOn: true, address: location.href });
    return button(["?", h("span.wide", {}, " Ask, and legend")], () => (this.isOn ? this.close() : turnOn()), {
      class: "ask",
      "aria-label": "Ask, and legend",
      "aria-pressed": this.isOn,
    });
  }

  /** @param {Scene} scene the one on the map */
  show(scene) {
    const { element, isOpen } = this;
    const { place } = this.part.value;
    if (!isOpen) this.close();
    this.stage.mark(isOpen ? place : "");
    if (isOpen === element.hidden) this.#cover(isOpen);
    draw(element, isOpen && this.#view(scene));
    if (place !== this.#drawnFor) element.scrollTop = 0;
    this.#drawnFor = place;
  }

  /**
   * Moves the focus to the answer, and afterwards gives it back.
   * @param {boolean} isOpen
   */
  #cover(isOpen) {
    const focused = document.activeElement;
    this.element.hidden = !isOpen;
    this.panel.inert = isOpen;
    if (isOpen) {
      this.#focusedBefore = focused;
      if (this.isOn) this.element.focus({ preventScroll: true });
    } else if (this.element.contains(focused) && this.#focusedBefore instanceof HTMLElement) {
      this.#focusedBefore.focus({ preventScroll: true });
    }
  }

  /** @param {Scene} scene */
  #view(scene) {
    const { place } = this.part.value;
    const top = h(
      "div.row.topline",
      {},
      this.#picker(),
      place && button("Legend", () => this.part.set({ place: "", unit: "" })),
      button("Close", () => this.close()),
    );
    const invitation = h("p", {}, "Tap anything on the map to ask about it.");
    return [
      top,
      h("div", { "aria-live": "polite" }, place ? this.#answer(scene) : this.isOn && invitation),
      !place && legend(this.game, this.stage.part.value.map),
    ];
  }

  /** Draws a list of all places, for the keyboard. */
  #picker() {
    const { game } = this;
    const places = this.stage.places();
    /** @type {[string, string][]} */
    const options = places.map((place) => [place, game.placeName(place)]);
    options.sort(([, one], [, other]) => one.localeCompare(other));
    const chosen = places.includes(this.part.value.place) ? this.part.value.place : "";
    return select("Place to ask about", [["", "Find a place…"], ...options], chosen, (place) => this.#goTo(place));
  }

  /** @param {string} place */
  #goTo(place) {
    this.ask(place);
    this.stage.bringIntoView([place]);
  }

  /** @param {Scene} scene */
  #answer(scene) {
    const { game } = this;
    const { place, unit } = this.part.value;
    const power = game.mine.find((own) => own === game.address.place.power) ?? game.mine[0];
    const body = { place, power, position: scene.position };
    const load = () => game.api.call("post", "/api/games/{id}/facts", { body });
    const answer = game.answers.get(["facts", body, game.state.turn], load);
    if (!answer.value) return waiting(answer);
    const tapped = answer.value.cards.filter((card) => unit && card.unit === unit);
    const others = answer.value.cards.filter((card) => !tapped.includes(card));
    return [
      scene !== game.scene && h("p.hint", {}, `As this map shows it, at the start of ${scene.title}`),
      [...tapped, ...others].map((card) => this.#card(card)),
    ];
  }

  /** @param {Schemas["FactCard"]} card */
  #card({ title, facts }) {
    const rows = facts.map((fact) => this.#fact(fact));
    return h("div", { key: title }, h("h2.title", {}, title), h("dl", {}, rows));
  }

  /** @param {Schemas["Fact"]} fact */
  #fact({ label, words = "", places = [], rule }) {
    const way = (/** @type {string} */ location) => {
      const [place, coast] = location.split("/");
      return button([this.game.placeName(place), coast && ` (${coast})`], () => this.#goTo(place));
    };
    return h(
      "div",
      {},
      h("dt", {}, withTerms(label), rule && h("small", {}, withTerms(rule))),
      h("dd", {}, withTerms(words), places.length > 0 && h("div.chips", {}, places.map(way))),
    );
  }
}
