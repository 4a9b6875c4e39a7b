// A seat's first visit: what its power has, who is near, and the way to the lessons, or else the guide.
// An exile is told instead what is left to it.
import { hasFinishedLessons } from "../../lessons/progress.js";
import { h } from "../../lib/dom.js";
import { learnAddress, withTerms } from "../../lib/terms.js";
import { button, waiting } from "../../lib/widgets.js";

/** @import { OrderPicker } from "../../ordering/picker.js" */
/** @import { Game } from "../../game/game.js" */

export class Welcome {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.part = game.store.part("welcome", { isOver: /** @type {boolean} */ (false) }, { kept: true });
    this.#endIfUnderWay(game.state.turn);
    game.watch((before) => this.#endIfUnderWay(before.state.turn));
  }

  /**
   * Ends the welcome for a player who has ordered, on any device, or has seen a turn go by.
   * @param {Game["state"]["turn"]} turnBefore
   */
  #endIfUnderWay(turnBefore) {
    const { you, turn } = this.game.state;
    const hasOrdered = Object.values(you?.powers ?? {}).some(({ text }) => text);
    if (!this.part.value.isOver && (hasOrdered || turn !== turnBefore)) this.#end();
  }

  #end() {
    this.part.set({ isOver: true });
  }

  /** @param {string} power */
  #answer(power) {
    const { api, answers, state } = this.game;
    const load = () => api.call("get", "/api/games/{id}/welcome/{power}", { path: { power } });
    return answers.get(["welcome", power, state.turn], load);
  }

  /** @param {string} power */
  #exileView(power) {
    const { game } = this;
    const answer = this.#answer(power);
    const lines = answer.value?.lines.map((line) => h("li", {}, withTerms(line)));
    const press = game.state.settings.press && h("li", {}, "You can still send and read press.");
    return h(
      "section.card.exile",
      { "aria-label": "Out of the game" },
      h("h2", {}, `${game.power(power).name} is ${game.variant.dp ? "in exile" : "out of the game"}`),
      lines ? h("ul", {}, lines, press) : waiting(answer),
    );
  }

  /** @param {OrderPicker} picker */
  view({ power, sheet }) {
    const { game } = this;
    if (!game.mine.includes(power)) return null;
    if (game.scene.standings.some((row) => row.power === power && row.exile)) return this.#exileView(power);
    if (this.part.value.isOver || sheet.text || sheet.hasUnsaved) return null;
    const answer = this.#answer(power);
    const lines = answer.value?.lines.map((line) => h("li", {}, withTerms(line)));
    const offersLessons = answer.value?.has_lessons && !hasFinishedLessons();
    const [part, way] = offersLessons ? ["lessons", "Try the lessons"] : ["", "Read the guide"];
    const end = () => this.#end();
    return h(
      "section.card.welcome",
      { "aria-label": "Welcome" },
      h("h2", {}, `You play ${game.power(power).name}`),
      lines ? h("ul", {}, lines) : waiting(answer),
      h(
        "div.row",
        {},
        answer.value && h("a.way.primary", { href: learnAddress(part), onclick: end }, way),
        button("Not now", end),
      ),
    );
  }
}
