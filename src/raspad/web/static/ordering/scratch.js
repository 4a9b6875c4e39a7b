// Any power's orders in any position, kept only on this device: for the sandbox, and for proposals.
import { h } from "../lib/dom.js";
import { select, waiting } from "../lib/widgets.js";
import { OrderPicker } from "./picker.js";
import { Sheet } from "./sheet.js";
import { pickerView } from "./views.js";

/** @import { Game } from "../game/game.js" */
/** @import { MapView } from "../game/stage.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { Part } from "../lib/store.js" */
/** @import { Scene } from "../types.js" */
/** @import { Request } from "./sheet.js" */
/**
 * @typedef {object} Plan
 * @property {Scene["position"] | null} position null for the game's own, as long as its phase lasts
 * @property {string} phase
 * @property {Record<string, string>} texts
 */

export class Scratch {
  /** @type {Part<Plan & {power: string, isEdited: boolean, loads: number, boxes: Record<string, string>}>} */
  #part;
  /** @type {Map<string, OrderPicker>} */
  #pickers = new Map();
  /** @type {Map<string, string>} by power, the others' votes that its overlay was drawn with, as JSON */
  #drawnWith = new Map();

  /**
   * @param {Game} game
   * @param {string} name
   */
  constructor(game, name) {
    this.game = game;
    this.name = name;
    const blank = { position: null, phase: game.state.phase, texts: {}, power: "", isEdited: false, loads: 0 };
    this.#part = game.store.part(`scratch/${name}`, /** @type {any} */ ({ ...blank, boxes: {} }), { kept: true });
    const clearIfOver = () => {
      if (!this.plan.position && this.plan.phase !== game.state.phase) this.clear();
    };
    clearIfOver();
    game.watch(clearIfOver);
  }

  /** @returns {Plan} */
  get plan() {
    const { position, phase, texts } = this.#part.value;
    return { position, phase, texts };
  }

  /** Since it was last loaded. */
  get isEdited() {
    return this.#part.value.isEdited;
  }

  get isInThePresent() {
    const { position } = this.plan;
    return !position || JSON.stringify(position) === JSON.stringify(this.game.scene.position);
  }

  /** Whether `texts` lacks something that has been entered. */
  get hasUnsaved() {
    return [...this.#pickers.values()].some((picker) => picker.sheet.hasUnsaved);
  }

  /** The open questions, of the powers whose orders have been shown. */
  get questions() {
    return [...this.#pickers.values()].flatMap((picker) => picker.sheet.questions);
  }

  /** Returns each power's orders as they were typed, so they may hold private remarks. */
  texts() {
    return Object.fromEntries(Object.entries(this.plan.texts).filter(([, text]) => text.trim()));
  }

  /** Waits for the edits that are on their way, and says whether `texts` now has them all. */
  async flush() {
    await Promise.all([...this.#pickers.values()].map((picker) => picker.sheet.send()));
    return !this.hasUnsaved;
  }

  clear() {
    this.load({ position: null, phase: this.game.state.phase, texts: {} });
  }

  /** @param {Plan} plan */
  load(plan, { isEdited = false } = {}) {
    const { device } = this.game.store;
    for (const key of device.names(`edit/${this.name}/`)) device.remove(key);
    this.#part.set({ ...plan, boxes: {}, isEdited, loads: this.#part.value.loads + 1 });
    for (const picker of this.#pickers.values()) {
      picker.close();
      picker.sheet.discard();
    }
  }

  /** @returns {{value?: Scene, fault?: string}} */
  scene() {
    if (this.isInThePresent) return { value: this.game.scene };
    const body = { position: this.plan.position };
    const load = async () => (await this.game.api.call("post", "/api/games/{id}/sandbox", { body })).next;
    return this.game.answers.get(["scratch scene", body], load);
  }

  /** @returns {{content: Content, map?: MapView, onEscape?: () => void}} */
  view({ warns = true } = {}) {
    const { game } = this;
    const { value: scene } = this.scene();
    if (!scene) return { content: waiting(this.scene()) };
    const power = this.#power;
    const picker = this.#picker(power);
    const others = Object.keys(this.texts()).filter((other) => other !== power);
    const beneath = others.flatMap((other) => this.#picker(other).sheet.reply?.overlay ?? []);
    const map = picker.map();
    /** @type {MapView["onTap"]} */
    const onTap = (place, unit) => this.#tap(scene, place, unit);
    /** @type {[string, string][]} */
    const powers = game.variant.players.map(({ id, name }) => [id, `Orders for ${name}`]);
    const powerChoice = select("Power", powers, power, (id) => this.#part.set({ power: id }));
    const fault = picker.sheet.fault && h("p.warning", { role: "status" }, `Not drawn yet: ${picker.sheet.fault}.`);
    return {
      content: [
        !picker.openSlot && h("div.row", {}, powerChoice),
        fault,
        pickerView(picker, scene, { ahead: false, warns }),
      ],
      map: { ...map, scene, onTap, overlays: [...beneath, ...(map.overlays ?? [])], isMakeBelieve: true },
      onEscape: () => picker.close(),
    };
  }

  /** The power whose orders are shown. */
  get #power() {
    return this.#part.value.power || (this.game.mine[0] ?? this.game.variant.players[0].id);
  }

  /**
   * @param {Scene} scene
   * @param {string | undefined} place
   * @param {string | undefined} unit
   * @returns {boolean} whether it meant anything
   */
  #tap(scene, place, unit) {
    const isTaken = this.#picker(this.#power).tap(place, () => this.#tap(scene, place, unit));
    return isTaken || Boolean(place && unit && this.#turnToOwner(scene, place, unit));
  }

  /**
   * @param {Scene} scene
   * @param {string} place
   * @param {string} unit as the map marks it, such as `UK A Kyv`
   */
  #turnToOwner(scene, place, unit) {
    const owner = this.game.variant.players.find(({ id }) => unit.startsWith(`${id} `));
    if (!owner) return false;
    this.#part.set({ power: owner.id });
    if (scene.phase.endsWith("M")) this.#picker(owner.id).open(`order:${place}`);
    return true;
  }

  /** @param {string} power */
  #picker(power) {
    const picker = this.#pickers.get(power) ?? this.#newPicker(power);
    this.#pickers.set(power, picker);
    const { sheet } = picker;
    const isBehind = sheet.reply?.portable !== (this.plan.texts[power] ?? ""); // as when another tab has changed it
    const hasOldTotals = votesOf(sheet) && this.#drawnWith.get(power) !== JSON.stringify(this.#othersVotes(power));
    if ((isBehind || hasOldTotals) && !sheet.isBusy && !sheet.fault && !sheet.hasUnsaved) sheet.reload();
    return picker;
  }

  /**
   * Returns the votes of each other power that has any.
   * @param {string} power
   */
  #othersVotes(power) {
    const votes = [...this.#pickers].map(([other, { sheet }]) => [other, votesOf(sheet)]);
    return Object.fromEntries(votes.filter(([other, text]) => other !== power && text));
  }

  /** @param {string} power */
  #newPicker(power) {
    const sheet = new Sheet(this.game.store, {
      name: `${this.name}/${power}`,
      phase: () => this.plan.phase,
      exchange: (edits) => this.#exchange(power, edits),
      onEdit: () => this.#part.set({ isEdited: true }),
    });
    return new OrderPicker(this.game, {
      power,
      sheet,
      position: () => (this.isInThePresent ? null : this.plan.position),
    });
  }

  /**
   * @param {string} power
   * @param {Request[]} edits
   */
  async #exchange(power, edits) {
    const { position, texts, boxes, loads } = this.#part.value;
    const text = texts[power] ?? "";
    const body = { power, position: position ?? this.game.scene.position, text, box: boxes[power] ?? text, edits };
    const pooled_with = this.#othersVotes(power);
    const reply = await this.game.api.call("post", "/api/games/{id}/sheet", { body: { ...body, pooled_with } });
    this.#drawnWith.set(power, JSON.stringify(pooled_with));
    const isChanged = reply.portable !== text || reply.text !== body.box;
    if (isChanged && loads === this.#part.value.loads) {
      const now = this.#part.value;
      this.#part.set({
        texts: { ...now.texts, [power]: reply.portable },
        boxes: { ...now.boxes, [power]: reply.text },
      });
    }
    return reply;
  }
}

/**
 * Writes the votes that count on a sheet, as a text.
 * @param {Sheet} sheet
 */
function votesOf(sheet) {
  const entries = sheet.reply?.slots.flatMap((slot) => slot.entries) ?? [];
  const votes = entries.filter((entry) => entry.points > 0 && !entry.is_void);
  return votes.map((vote) => vote.text).join("\n");
}
