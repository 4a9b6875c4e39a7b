// One game, as every panel sees it: the server's last reply, and the page's shared services.
import { Answers } from "../lib/answers.js";
import { Prompts } from "../lib/prompts.js";
import { Address } from "./address.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Part, Store } from "../lib/store.js" */
/** @import { Power, Scene, Schemas, State, Variant } from "../types.js" */
/** @typedef {{state: State, scene: Scene, variant: Variant, phases: Schemas["PastPhaseReply"][], skew: number}} Known */
/** @typedef {"folded" | "half" | "full"} PanelSize */

const NOBODY = { color: "#888888", slice: "" };

export class Game {
  /** @type {Part<Known>} */
  #known;
  /** @type {((before: Known) => void)[]} */
  #watchers = [];
  #refreshing = Promise.resolve();

  /**
   * @param {Store} store
   * @param {Api} api
   * @param {Known} known
   */
  constructor(store, api, known) {
    this.store = store;
    this.api = api;
    this.#known = store.part("game", known);
    this.answers = new Answers(store);
    this.prompts = new Prompts(store);
    /** The size that the reader, or a panel, has given the panel since the last move. */
    this.panelSize = store.part("panel size", { size: /** @type {PanelSize | null} */ (null) });
    this.address = new Address(store, () => {
      this.prompts.dismiss();
      this.panelSize.set({ size: null });
    });
  }

  get state() {
    return this.#known.value.state;
  }

  /** The present position, with its maps. */
  get scene() {
    return this.#known.value.scene;
  }

  get variant() {
    return this.#known.value.variant;
  }

  /** Those that have been judged. */
  get phases() {
    return this.#known.value.phases;
  }

  /** The server's clock, in seconds. */
  get now() {
    return Date.now() / 1000 + this.#known.value.skew;
  }

  /** The powers that bots play. */
  get bots() {
    return this.state.table.filter((seat) => seat.held_by === "bot").flatMap((seat) => seat.powers);
  }

  /** The powers that players' own programs play. */
  get programs() {
    return this.state.table.filter((seat) => seat.by_program).flatMap((seat) => seat.powers);
  }

  /** The powers of this seat. */
  get mine() {
    return Object.keys(this.state.you?.powers ?? {});
  }

  /**
   * @param {string} id
   * @returns {Power}
   */
  power(id) {
    const powers = [...this.variant.players, ...this.variant.nuclear];
    return powers.find((power) => power.id === id) ?? { ...NOBODY, id, name: id };
  }

  /** @param {string} id */
  placeName(id) {
    return this.variant.provinces[id] ?? id;
  }

  /**
   * Calls the listener with each new state, once it is in the store.
   * @param {(before: Known) => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** Refreshes run one after another, so that an old answer never overwrites a new one. */
  refresh() {
    const run = async () => {
      const before = this.#known.value;
      this.#known.set(await learn(this.api, before));
      if (this.state.turn !== before.state.turn) this.prompts.dismiss();
      for (const watcher of this.#watchers) watcher(before);
    };
    this.#refreshing = this.#refreshing.then(run, run);
    return this.#refreshing;
  }
}

/**
 * Fetches the state, and a scene of the same version.
 * @param {Api} api
 * @param {Known} [before]
 * @returns {Promise<Known>}
 */
export async function learn(api, before) {
  const state = await api.call("get", "/api/games/{id}");
  const skew = state.now - Date.now() / 1000;
  if (before?.state.turn === state.turn) return { ...before, state, skew };
  const [scene, variant, phases] = await Promise.all([
    api.call("get", "/api/games/{id}/phases/{phase}", { path: { phase: "now" }, query: { maps: true } }),
    api.call("get", "/api/games/{id}/variant"),
    api.call("get", "/api/games/{id}/phases"),
  ]);
  if (scene.phase !== state.phase) return learn(api, before); // it was judged between the requests
  return { state, scene, variant, phases, skew };
}
