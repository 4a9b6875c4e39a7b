// The server's answers, as part of the store. A view asks for what it needs, and is drawn again when that comes.
import { asRefusal } from "./api.js";

/** @import { Store } from "./store.js" */
/** @typedef {{version: unknown, value?: unknown, fault?: string, isLoading: boolean, retryAt?: number}} Entry */
/**
 * @template T
 * @typedef {{value?: T, fault?: string}} Answer
 */

const ANSWERS_CACHED = 80;
const RETRY_MS = 3000;

export class Answers {
  /** @type {Map<string, Entry>} */
  #cache = new Map();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * Returns the answer to `key`, and fetches it if need be.
   * A new `version` fetches again; the old answer shows meanwhile.
   * @template T
   * @param {unknown[]} key
   * @param {() => Promise<T>} load
   * @param {unknown} version
   * @returns {Answer<T>}
   */
  get(key, load, version = null) {
    const name = JSON.stringify(key);
    const entry = this.#cache.get(name) ?? { version: Symbol("never asked"), isLoading: false };
    this.#cache.delete(name); // the most recently used go last
    this.#cache.set(name, entry);
    if (this.#cache.size > ANSWERS_CACHED) this.#cache.delete([...this.#cache.keys()][0]);

    const isDue = entry.version !== version || (entry.retryAt ?? Infinity) <= Date.now();
    if (isDue && !entry.isLoading) this.#load(entry, load, version);
    return { value: /** @type {T | undefined} */ (entry.value), fault: entry.fault };
  }

  /**
   * @param {Entry} entry
   * @param {() => Promise<unknown>} load
   * @param {unknown} version
   */
  async #load(entry, load, version) {
    Object.assign(entry, { version, isLoading: true, retryAt: undefined });
    try {
      entry.value = await load();
      entry.fault = undefined;
    } catch (error) {
      const refusal = asRefusal(error);
      entry.fault = refusal.message;
      if (refusal.isPassing) {
        entry.retryAt = Date.now() + RETRY_MS;
        setTimeout(() => this.store.changed(), RETRY_MS + 1);
      }
    }
    entry.isLoading = false;
    this.store.changed();
  }
}
