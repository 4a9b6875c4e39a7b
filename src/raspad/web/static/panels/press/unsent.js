// Sends messages. Each stays on the device until the server has it, and its key makes a retry harmless.
import { asRefusal, newKey } from "../../lib/api.js";
import { RequestQueue } from "../../lib/request_queue.js";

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

/** @param {Parts} parts */
export function textsOf(parts) {
  const texts = Object.entries(parts).map(([power, lines]) => [power, lines.map((line) => line.order).join("\n")]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(texts));
}

export class UnsentMessages {
  #part;
  /** @type {RequestQueue<Letter>} */
  #queue;

  /**
   * @param {{store: Store, api: Api}} game
   * @param {{onSent: (letter: Letter) => Promise<void>, onRefused: (letter: Letter) => void}} listeners
   */
  constructor({ store, api }, listeners) {
    this.api = api;
    this.listeners = listeners;
    this.#part = store.part("press/connection", { isStuck: /** @type {boolean} */ (false) });
    this.#queue = new RequestQueue(store, "press/outbox", {
      isKept: true,
      keyOf: (letter) => letter.key,
      nextBatch: () => {
        const letter = this.#next();
        return letter ? [letter] : null;
      },
      deliver: async ([letter]) => {
        const isStuck = await this.#deliver(letter).then(
          () => false,
          (error) => Boolean(asRefusal(error)),
        );
        this.#part.set({ isStuck });
        return !isStuck;
      },
    });
    this.#queue.adopt();
    this.#queue.followOtherTabs();
  }

  /** Oldest first. */
  get letters() {
    return this.#queue.items;
  }

  /** Whether the last try got no answer. */
  get isStuck() {
    return this.#part.value.isStuck;
  }

  /** @param {Omit<Letter, "key">} letter */
  post(letter) {
    this.#queue.put({ ...letter, key: newKey() });
    return this.send();
  }

  /** @param {Letter} letter */
  remove(letter) {
    this.#queue.remove([letter]);
  }

  /** Sends the letters in order. One that gets no answer waits for the next call. */
  send() {
    return this.#queue.send();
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
      this.#queue.put(refused);
      this.listeners.onRefused(refused);
      return;
    }
    await this.listeners.onSent(letter);
    this.remove(letter);
  }
}
