// Messages on their way. Each stays on the device until the server has it, and its key makes a retry harmless.
import { asRefusal, newKey } from "../../lib/api.js";

/** @import { Api } from "../../lib/api.js" */
/** @import { Store } from "../../lib/store.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Record<string, Schemas["ProposedLineReply"][]>} Parts orders and votes, by power */
/** @typedef {{empty?: string[], against?: string | null}} Terms what is asked besides orders and votes */
/** @typedef {{phase: string, parts: Parts} & Terms} Proposal */
/**
 * @typedef {object} Letter
 * @property {string} key
 * @property {string} conversation
 * @property {string[] | null} to
 * @property {string} text
 * @property {Proposal} [proposal]
 * @property {Schemas["YesOrNo"]} [answer] to a bot's proposal
 * @property {string} [refusal] why the server will not have it
 */

// Each letter has its own place on the device, so that two tabs cannot overwrite each other's.
const PLACE = "press/outbox/";

/** @param {Parts} parts */
export function textsOf(parts) {
  const texts = Object.entries(parts).map(([power, lines]) => [power, lines.map((line) => line.order).join("\n")]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(texts));
}

export class Outbox {
  #part;
  #isSending = false;

  /**
   * @param {{store: Store, api: Api}} game
   * @param {{onSent: (letter: Letter) => Promise<void>, onRefused: (letter: Letter) => void}} listeners
   */
  constructor({ store, api }, listeners) {
    this.api = api;
    this.device = store.device;
    this.listeners = listeners;
    /** @type {Letter[]} */
    const letters = this.device.names(PLACE).map((name) => this.device.read(name));
    this.#part = store.part("press/outbox", { letters, isStuck: /** @type {boolean} */ (false) });
    this.device.watch((name) => {
      if (name.startsWith(PLACE)) this.#hold(name.slice(PLACE.length), this.device.read(name));
    });
  }

  /** Oldest first. */
  get letters() {
    return this.#part.value.letters.toSorted((one, other) => (one.key < other.key ? -1 : 1));
  }

  /** Whether the last try got no answer. */
  get isStuck() {
    return this.#part.value.isStuck;
  }

  /** @param {Omit<Letter, "key">} letter */
  post(letter) {
    this.#keep({ ...letter, key: newKey() });
    return this.send();
  }

  /** @param {Letter} letter */
  remove({ key }) {
    this.device.remove(PLACE + key);
    this.#hold(key, null);
  }

  /** One at a time, so that they arrive in order. What gets no answer waits for the next call. */
  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      for (let letter = this.#next(); letter; letter = this.#next()) {
        await this.#deliver(letter);
        this.#part.set({ isStuck: false });
      }
    } catch (error) {
      asRefusal(error);
      this.#part.set({ isStuck: true });
    } finally {
      this.#isSending = false;
    }
  }

  #next() {
    return this.letters.find((letter) => !letter.refusal);
  }

  /** @param {Letter} letter */
  async #deliver(letter) {
    const { key, to, text, proposal, answer } = letter;
    const { phase, empty, against } = proposal ?? {};
    const body = { key, to, text, phase, proposal: proposal && textsOf(proposal.parts), empty, against, answer };
    try {
      await this.api.call("post", "/api/games/{id}/press", { body });
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.isPassing) throw refusal;
      if (this.#next()?.key !== key) return; // another tab has dealt with it
      const refused = { ...letter, refusal: refusal.message };
      this.#keep(refused);
      this.listeners.onRefused(refused);
      return;
    }
    await this.listeners.onSent(letter);
    this.remove(letter);
  }

  /** @param {Letter} letter */
  #keep(letter) {
    this.device.write(PLACE + letter.key, letter);
    this.#hold(letter.key, letter);
  }

  /**
   * @param {string} key
   * @param {Letter | null} letter
   */
  #hold(key, letter) {
    const others = this.#part.value.letters.filter((each) => each.key !== key);
    this.#part.set({ letters: letter ? [...others, letter] : others });
  }
}
