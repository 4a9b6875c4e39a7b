// Holds requests that the server does not have yet, and sends them in order, one call at a time.
// Orders, press and the editor each have one.

/** @import { Store } from "./store.js" */
/**
 * @template T
 * @typedef {object} Sender
 * @property {(item: T) => string} keyOf keys sort by time
 * @property {(items: T[]) => T[] | null} nextBatch picks what the next call carries, or null if no call is due
 * @property {(batch: T[]) => Promise<boolean>} deliver makes the call, removes what is done, and says whether to go on
 * @property {boolean} [isKept] whether the items are stored on the device, to outlast the page
 */

/** @template T */
export class RequestQueue {
  #part;
  #prefix;
  #device;
  #sender;
  /** @type {Promise<void> | null} */
  #sending = null;

  /**
   * @param {Store} store
   * @param {string} name each kept item is stored as `name/key`, so that two tabs never overwrite each other's
   * @param {Sender<T>} sender
   */
  constructor(store, name, sender) {
    this.#part = store.part(name, { items: /** @type {T[]} */ ([]) });
    this.#prefix = `${name}/`;
    this.#device = sender.isKept ? store.device : null;
    this.#sender = sender;
  }

  /** Oldest first. */
  get items() {
    return this.#part.value.items;
  }

  get isSending() {
    return this.#sending !== null;
  }

  /**
   * Adds an item at the end, or replaces the one that has its key.
   * @param {T} item
   */
  put(item) {
    const key = this.#sender.keyOf(item);
    this.#device?.write(this.#prefix + key, item);
    const index = this.#indexOf(key);
    this.#part.set({ items: index < 0 ? [...this.items, item] : this.items.with(index, item) });
  }

  /** @param {T[]} done */
  remove(done) {
    const keys = done.map(this.#sender.keyOf);
    for (const key of keys) this.#device?.remove(this.#prefix + key);
    this.#part.set({ items: this.#without(keys) });
  }

  /**
   * Takes on items that another page has left on the device. Returns whether there were any.
   * @param {(item: T) => boolean} isDue
   */
  adopt(isDue = () => true) {
    /** @type {T[]} */
    const stored = this.#device?.names(this.#prefix).flatMap((name) => this.#device?.read(name) ?? []) ?? [];
    const left = stored.filter((item) => this.#indexOf(this.#sender.keyOf(item)) < 0 && isDue(item));
    if (left.length) this.#setInOrder([...this.items, ...left]);
    return left.length > 0;
  }

  /** Shows each change that another tab makes to this queue, from now on. */
  followOtherTabs() {
    this.#device?.watch((name) => {
      if (!name.startsWith(this.#prefix)) return;
      const others = this.#without([name.slice(this.#prefix.length)]);
      this.#setInOrder(others.concat(this.#device?.read(name) ?? []));
    });
  }

  /** Sends all that is due. Resolves when nothing is left to send, or a call has failed. */
  send() {
    this.#sending ??= Promise.resolve().then(() => this.#sendAll());
    return this.#sending;
  }

  async #sendAll() {
    const { nextBatch, deliver } = this.#sender;
    try {
      for (let batch = nextBatch(this.items); batch; batch = nextBatch(this.items)) {
        if (!(await deliver(batch))) return;
      }
    } finally {
      this.#sending = null;
    }
  }

  /** @param {string} key */
  #indexOf(key) {
    return this.items.findIndex((item) => this.#sender.keyOf(item) === key);
  }

  /** @param {string[]} keys */
  #without(keys) {
    return this.items.filter((item) => !keys.includes(this.#sender.keyOf(item)));
  }

  /** @param {T[]} items */
  #setInOrder(items) {
    const { keyOf } = this.#sender;
    this.#part.set({ items: items.toSorted((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1)) });
  }
}
