// A seat's first visit: what its power has, who is near, and the way to the lessons, or else the guide.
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

  /** @param {OrderPicker} picker */
  view({ power, sheet }) {
    const { game } = this;
    if (this.part.value.isOver || !game.mine.includes(power) || sheet.text || sheet.hasUnsaved) return null;
    const load = () => game.api.call("get", "/api/games/{id}/welcome/{power}", { path: { power } });
    const answer = game.answers.get(["welcome", power, game.state.turn], load);
    const lines = answer.value?.lines.map((line) => h("li", {}, withTerms(line)));
    const [part, way] = answer.value?.has_lessons ? ["lessons", "Try the lessons"] : ["", "Read the guide"];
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
