// A bot's plan, shown in place of the picker. The saved orders stay as they are until the player takes it.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";

/** @import { OrderPicker } from "../../ordering/picker.js" */
/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["SuggestionReply"]} Reply */

export class Suggestion {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.part = game.store.part("suggestion", { isBusy: false, power: "", reply: /** @type {Reply | null} */ (null) });
  }

  /** @param {OrderPicker} picker */
  button(picker) {
    const { state } = this.game;
    const progress = state.you?.powers[picker.power] ?? state.seats?.[picker.power];
    if (!state.may_suggest || !progress?.awaited || state.orders_locked) return null;
    const { isBusy } = this.part.value;
    const ask = button(isBusy ? "Thinking…" : "Suggest orders", () => isBusy || this.#ask(picker), {
      "aria-disabled": isBusy,
    });
    return h("div.row", { key: "suggest" }, ask);
  }

  /** @param {OrderPicker} picker */
  async #ask({ power, sheet }) {
    const { api, state, prompts } = this.game;
    this.part.set({ isBusy: true, reply: null });
    try {
      await sheet.send();
      const reply = await api.call("post", "/api/games/{id}/orders/{power}/suggestion", {
        path: { power },
        body: { phase: state.phase },
      });
      if (reply.was === sheet.text && !sheet.hasUnsaved) this.part.set({ power, reply });
      else prompts.say("Your orders changed meanwhile, so ask again");
    } finally {
      this.part.set({ isBusy: false });
    }
  }

  /**
   * Draws the suggestion, but only beside the very orders that it says it would replace.
   * @param {OrderPicker} picker
   * @returns {PanelView | null}
   */
  view(picker) {
    const { game } = this;
    const { power, reply } = this.part.value;
    if (!reply || power !== picker.power || reply.turn !== game.state.turn) return null;
    if (reply.was !== picker.sheet.text || picker.sheet.hasUnsaved) return null;
    const dismiss = () => this.part.set({ reply: null });
    const take = () => {
      picker.sheet.replace(reply.was, reply.draft.portable);
      dismiss();
    };
    const slots = reply.draft.slots.filter((slot) => slot.kind === "order" || slot.kind === "vote");
    const entries = slots.flatMap((slot) => slot.entries);
    const orders = entries.map((entry) => h("li", {}, h("b", {}, entry.text), " ", h("span.hint", {}, entry.words)));
    const content = h(
      "section",
      { key: "suggestion", id: "suggestion", "aria-label": "Suggested orders" },
      h(
        "div.row.topline",
        {},
        h("span.grow", { role: "status" }, "Suggested, not saved"),
        button("Dismiss", dismiss, { "data-heir": true }),
        button("Take it", take, { class: "primary" }),
      ),
      reply.drops.length > 0 && h("p.warning", {}, `It would replace your ${reply.drops.join("; ")}.`),
      orders.length ? h("ul", {}, orders) : h("p", {}, "It would give no orders in this phase."),
    );
    const places = slots.filter((slot) => slot.kind === "order" && slot.at).map((slot) => slot.at);
    const follow = places.length ? { key: `suggestion ${power} ${reply.turn}`, places } : undefined;
    const map = { scene: game.scene, overlays: [reply.draft.overlay], caption: "A suggestion", follow };
    return { content, map, onEscape: dismiss };
  }
}
