// The real orders of this seat's powers, or for the GM of any. They go on being saved whichever panel is open.
import { asRefusal } from "../lib/api.js";
import { OrderPicker } from "./picker.js";
import { Sheet } from "./sheet.js";
import { exchangeOrders } from "./unsent.js";

/** @import { Game, Known } from "../game/game.js" */
/** @import { Request } from "./sheet.js" */

export class Orders {
  /** @type {Map<string, OrderPicker>} */
  #pickers = new Map();
  /** @type {Set<string>} The sheets that a GM's page has left unfetched, because the public log tells of each look. */
  #behind = new Set();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.#wake();
    game.watch((before) => this.#follow(before));
  }

  /** Those that this link may order for. */
  get powers() {
    const { state, variant, mine } = this.game;
    if (state.lobby) return [];
    return state.role === "gm" ? variant.players.map((power) => power.id) : mine;
  }

  /** Those that have been opened. */
  get sheets() {
    return [...this.#pickers.values()].map((picker) => picker.sheet);
  }

  get troubles() {
    return this.sheets.flatMap((sheet) => sheet.troubles);
  }

  /** @param {string} power */
  picker(power) {
    const picker =
      this.#pickers.get(power) ??
      new OrderPicker(this.game, { power, sheet: this.#sheet(power), position: () => null });
    this.#pickers.set(power, picker);
    if (this.#isOnScreen(power) && this.#behind.delete(power)) queueMicrotask(() => picker.sheet.reload());
    return picker;
  }

  /** @param {string} power */
  #isOnScreen(power) {
    const { place } = this.game.address;
    return place.panel === "orders" && place.power === power;
  }

  /**
   * @param {string} power
   * @param {string} text orders and votes, in place of any for the same units
   */
  take(power, text) {
    this.picker(power).sheet.take(text);
  }

  /** Starts loading this seat's orders. A GM's page fetches none until asked, unless it has edits left to send. */
  #wake() {
    const { mine, store } = this.game;
    const hasEdits = (/** @type {string} */ power) => store.device.names(`edit/orders/${power}/`).length > 0;
    for (const power of this.powers) if (mine.includes(power) || hasEdits(power)) this.picker(power);
  }

  /** @param {string} power */
  #sheet(power) {
    const { game } = this;
    return new Sheet(game.store, {
      name: `orders/${power}`,
      phase: () => game.state.phase,
      exchange: (edits) => this.#exchange(power, edits),
      onTrouble: () => game.prompts.say("a change to your orders was not saved: see Orders", { isFault: true }),
    });
  }

  /**
   * @param {string} power
   * @param {Request[]} edits
   */
  async #exchange(power, edits) {
    const { game } = this;
    const reply = await exchangeOrders(game.api, power, edits);
    if (reply.phase !== game.state.phase) game.refresh().catch(asRefusal);
    return reply;
  }

  /** @param {Known} before */
  #follow(before) {
    const { state } = this.game;
    this.#wake();
    for (const [power, { sheet }] of this.#pickers) {
      sheet.adopt();
      if (state.role === "gm" && !this.#isOnScreen(power) && !sheet.fault) {
        this.#behind.add(power);
        continue;
      }
      const polled = state.you?.powers[power]?.text; // the GM's poll has none
      const isAskedAnew = state.you?.powers[power]?.questions !== before.state.you?.powers[power]?.questions;
      const mayDiffer = polled === undefined || polled !== sheet.reply?.text || isAskedAnew;
      const mayHaveDealt = this.game.bots.length > 0 && state.press.messages !== before.state.press.messages;
      if (mayDiffer || mayHaveDealt || sheet.fault || state.turn !== before.state.turn) sheet.reload();
    }
  }
}
