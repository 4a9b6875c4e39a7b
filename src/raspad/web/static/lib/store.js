// The page's one state. It has named parts; any change to any of them draws the page again.
import { outsideTaps } from "./tap_in_progress.js";

/** @import { Device } from "./device.js" */

export class Store {
  /** @type {Map<string, object>} */
  #values = new Map();
  /** @type {Set<() => void>} */
  #listeners = new Set();
  #isDue = false;
  #notify = () => {
    for (const listener of this.#listeners) listener();
  };

  /** @param {Device} device where the parts that outlast a reload are kept */
  constructor(device) {
    this.device = device;
  }

  /**
   * @template {object} T
   * @param {string} name
   * @param {T} initial
   * @param {{kept?: boolean}} options a kept part is written to the device at every change, and shared between tabs
   * @returns {Part<T>}
   */
  part(name, initial, { kept = false } = {}) {
    if (this.#values.has(name)) throw new Error(`the store already has a part called ${name}`);
    const values = this.#values;
    const load = () => values.set(name, { ...initial, ...(kept ? this.device.read(name) : null) });
    load();
    if (kept) {
      this.device.watch((changed) => {
        if (changed !== name) return;
        load();
        this.changed();
      });
    }
    return {
      get value() {
        return /** @type {T} */ (values.get(name));
      },
      set: (changes) => {
        const next = { ...values.get(name), ...changes };
        values.set(name, next);
        if (kept) this.device.write(name, next);
        this.changed();
      },
    };
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
  }

  close() {
    this.#listeners.clear();
  }

  /** Tells the listeners, once for all the changes that one event makes. During a tap, it waits for the click. */
  changed() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      outsideTaps(this.#notify);
    });
  }
}

/**
 * @template T
 * @typedef {{readonly value: T, set: (changes: Partial<T>) => void}} Part
 */
