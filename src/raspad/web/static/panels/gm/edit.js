// Correcting the position by taps. The server offers the choices; edits gather in a draft until they are applied.
import { h } from "../../lib/dom.js";
import { badge, button, form, select, waiting, withValue } from "../../lib/widgets.js";
import { intoView } from "./commands.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas } from "../../types.js" */
/** @import { Commands } from "./commands.js" */
/** @typedef {Schemas["EditChoice"]} Choice */

const MOST_BUTTONS = 16; // a longer list of places is neither lit nor laid out
const TYPED = "Or type an edit";

/**
 * Keeps the keyboard's focus on the menu's frame while the choices load.
 * @param {HTMLElement} frame
 */
function handOnFocus(frame) {
  const heir = frame.querySelector("[data-heir]");
  if (frame.matches(":focus-visible") && heir instanceof HTMLElement) heir.focus();
}

class PositionEditor {
  /**
   * @param {Game} game
   * @param {Commands} commands
   */
  constructor(game, commands) {
    this.game = game;
    this.commands = commands;
    this.draft = game.store.part("gm/edits", { edits: /** @type {string[]} */ ([]), typed: "" }, { kept: true });
    /** The place that was tapped, and the label of each choice made since. */
    this.walk = game.store.part("gm/walk", { place: "", trail: /** @type {string[]} */ ([]), listed: "" });
    this.shown = game.store.part("gm/draft scene", { last: game.scene, turn: game.state.turn });
  }

  get edits() {
    return this.draft.value.edits;
  }

  /** @param {string[]} edits */
  #tryOut(edits) {
    return this.game.api.call("post", "/api/games/{id}/gm/draft", { body: { edit: edits.join("\n") } });
  }

  #outcome() {
    const { edits, game } = this;
    if (edits.length === 0) return null;
    return game.answers.get(["gm draft", game.state.turn, edits], () => this.#tryOut(edits));
  }

  #menu() {
    const { game } = this;
    const body = { edit: this.edits.join("\n"), place: this.walk.value.place };
    if (!body.place) return null;
    const load = () => game.api.call("post", "/api/games/{id}/gm/draft/menu", { body });
    return game.answers.get(["gm menu", game.state.turn, body], load);
  }

  /** Returns the menu, and each choice made in it. */
  #steps() {
    const menu = this.#menu()?.value;
    const steps = menu ? [menu] : [];
    for (const label of this.walk.value.trail) {
      const next = steps.at(-1)?.choices?.find((choice) => choice.label === label);
      if (next) steps.push(next);
    }
    return steps;
  }

  /** @param {string} place */
  #start(place) {
    this.walk.set({ place, trail: [], listed: "" });
    this.commands.refuse("edit", "");
    this.game.panelSize.set({ size: null });
  }

  #back() {
    const { trail } = this.walk.value;
    if (trail.length) this.walk.set({ trail: trail.slice(0, -1), listed: "" });
    else this.#start("");
  }

  /** @param {Choice} choice */
  #choose({ edit, label }) {
    if (edit) this.commands.attempt("edit", () => this.#add(edit));
    else this.walk.set({ trail: [...this.walk.value.trail, label], listed: "" });
  }

  /** @param {string | undefined} place */
  #tap(place) {
    if (this.commands.part.value.isBusy) return; // the last tap's edit is still being checked
    const choices = this.#steps().at(-1)?.choices ?? [];
    const chosen = choices.find((choice) => place && choice.place === place);
    if (chosen) this.#choose(chosen);
    else if (!choices.some((choice) => choice.place)) this.#start(place ?? "");
    else if (place) this.commands.refuse("edit", `${this.game.placeName(place)} cannot be chosen for this`);
  }

  /**
   * Adds an edit to the draft, if the server would take it.
   * @param {string} edit
   */
  async #add(edit) {
    const edits = [...this.edits, edit];
    const { turn } = this.game.state;
    const { scene } = await this.#tryOut(edits);
    this.shown.set({ last: scene, turn });
    this.draft.set({ edits });
    this.#start("");
  }

  #addTyped() {
    const add = async () => {
      await this.#add(this.draft.value.typed.trim());
      this.draft.set({ typed: "" });
    };
    if (this.draft.value.typed.trim()) this.commands.attempt("typed", add);
    else this.commands.refuse("typed", "Type an edit first");
  }

  /** @param {string[]} edits */
  #keepOnly(edits) {
    this.draft.set({ edits });
    this.#start("");
  }

  #apply() {
    const body = { edit: this.edits.join("\n"), turn: this.game.state.turn };
    return this.commands.run("apply", {
      forecast: { edit: body },
      send: async () => {
        await this.game.api.call("post", "/api/games/{id}/gm/edit", { body });
        this.#keepOnly([]);
      },
      done: "The game is edited",
    });
  }

  /**
   * Draws a list of places, for the keyboard or a place that is hard to find. Arrow keys change it, so it has a button.
   * @param {string} label
   * @param {[string, string][]} places
   * @param {(place: string) => void} pick
   */
  #placeList(label, places, pick) {
    const { listed } = this.walk.value;
    const list = select(label, [["", "…"], ...places], listed, (place) => this.walk.set({ listed: place }));
    list.properties["data-heir"] = true;
    const properties = { key: label, class: "gm-line" };
    return form(() => listed && pick(listed), properties, h("label", {}, label, list), h("button", {}, "Choose"));
  }

  #opening() {
    const places = Object.entries(this.game.variant.provinces).sort(([, one], [, other]) => one.localeCompare(other));
    const embassies = this.game.variant.favor ? ", or a space of the Favor Map to move an embassy there" : "";
    return [
      h("p", {}, `Tap a province to change its unit, owner or borders${embassies}.`),
      this.#placeList("Or choose a province", places, (place) => this.#start(place)),
    ];
  }

  /** @param {Choice[]} steps */
  #question(steps) {
    const { question, choices = [] } = steps[steps.length - 1];
    const option = (/** @type {Choice} */ choice, /** @type {number} */ index) => {
      const label = choice.power ? badge({ ...this.game.power(choice.power), name: choice.label }) : choice.label;
      return button(label, () => this.#choose(choice), { "data-heir": index === 0 });
    };
    /** @type {[string, string][]} */
    const places = choices.flatMap(({ place, label }) => (place ? [[place, label]] : []));
    const trail = steps.map((step) => step.label).join(" › ");
    return [
      h(
        "div.row",
        { key: `at ${trail}`, drawn: intoView },
        h("b.grow", {}, trail),
        button("Back", () => this.#back(), { class: "quiet" }),
      ),
      h("p.question", { role: "status" }, this.commands.part.value.isBusy ? "Checking…" : question),
      places.length > MOST_BUTTONS
        ? this.#placeList("Or choose it", places, (place) => this.#tap(place))
        : h("div.row", { key: trail }, choices.map(option)),
    ];
  }

  #draftCard() {
    const outcome = this.#outcome();
    if (!outcome) return null;
    return h(
      "div.card.gm-draft",
      { drawn: intoView },
      h("h2", {}, "Not applied yet"),
      outcome.value ? h("p", {}, outcome.value.note) : waiting(outcome),
      h(
        "div.row",
        {},
        button("Apply", () => this.#apply(), { class: "primary" }),
        this.edits.length > 1 && button("Drop the last", () => this.#keepOnly(this.edits.slice(0, -1))),
        button("Discard", () => this.#keepOnly([])),
      ),
      this.commands.fault("apply"),
    );
  }

  #typedForm() {
    const { dp, favor } = this.game.variant;
    const oninput = withValue((typed) => this.draft.set({ typed }));
    const field = h("input", { value: this.draft.value.typed, autocapitalize: "off", spellcheck: "false", oninput });
    const forms = [
      "add POWER A PLACE",
      "move PLACE PLACE",
      "remove PLACE",
      "owner PLACE POWER",
      "add border PLACE PLACE",
      "remove border PLACE PLACE",
      favor && "embassy POWER SPACE",
      dp && "silence POWER",
      "rule NAME VALUE",
    ];
    return [
      form(() => this.#addTyped(), { class: "gm-line" }, h("label", {}, TYPED, field), h("button", {}, "Add")),
      this.commands.fault("typed"),
      h("p.hint", {}, forms.filter(Boolean).join(" · ")),
    ];
  }

  /**
   * Returns the scene to show. The last one stands until a draft's picture comes, so that the map does not flash back.
   */
  #scene() {
    const outcome = this.#outcome();
    const { last, turn } = this.shown.value;
    if (!outcome || outcome.fault) return this.game.scene;
    return outcome.value?.scene ?? (turn === this.game.state.turn ? last : this.game.scene);
  }

  /** @returns {PanelView} */
  view() {
    const { place } = this.walk.value;
    const menu = this.#menu();
    const steps = this.#steps();
    const targets = (steps.at(-1)?.choices ?? []).flatMap((choice) => choice.place ?? []);
    const chosen = place ? [place, ...steps.flatMap((step) => step.place ?? [])] : [];
    const isDraft = this.edits.length > 0;
    const unanswered = () => [waiting(menu ?? {}), button("Back", () => this.#back())];
    const asking = steps.length ? this.#question(steps) : unanswered();
    return {
      content: [
        h("div", {}, !place && this.#draftCard()),
        h(
          "div",
          { tabindex: -1, class: "gm-walk", drawn: handOnFocus },
          h("div", { key: place }, place ? asking : this.#opening()),
        ),
        this.commands.fault("edit"),
        !place && this.#typedForm(),
      ],
      map: {
        scene: this.#scene(),
        lit: targets.length > MOST_BUTTONS ? [] : targets,
        chosen,
        caption: isDraft ? "A draft: not applied yet" : undefined,
        isMakeBelieve: isDraft,
        onTap: (tapped) => this.#tap(tapped),
        follow: place ? { key: `edit ${place}`, places: [place] } : undefined,
      },
      size: "half",
      onEscape: () => this.#back(),
    };
  }
}

/**
 * @param {Game} game
 * @param {Commands} commands
 */
export function editPart(game, commands) {
  const editor = new PositionEditor(game, commands);
  return () => editor.view();
}
