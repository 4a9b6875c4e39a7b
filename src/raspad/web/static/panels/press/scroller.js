// Keeps the reader's place in a conversation while messages are added above and below.

const NEAR_THE_END = 24; // pixels
const HEADROOM = 36;
const GLIMPSE = 40; // so much of a message must show for it to count as seen

/** @typedef {{first?: HTMLElement, firstTop: number, last?: HTMLElement, height: number, window: number}} Layout */

export class Scroller {
  /** @type {HTMLElement | null} */
  #log = null;
  /** @type {Layout | null} as it was last drawn */
  #layout = null;
  #onSeen = (/** @type {number} */ _id) => {};
  #resizes = new ResizeObserver(() => this.#settle());

  /**
   * Restores the reader's place.
   * Call it after each drawing. Messages are marked `data-id`, and the place to open at `data-start`.
   * @param {HTMLElement} log
   * @param {(id: number) => void} onSeen hears of the last message that is on the screen
   */
  follow(log, onSeen) {
    this.#onSeen = onSeen;
    if (log !== this.#log) {
      this.#log = log;
      this.#layout = null;
      this.#resizes.disconnect();
      this.#resizes.observe(log);
      log.onscroll = () => this.#look();
    }
    this.#settle();
  }

  toEnd() {
    if (this.#log) this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {number} id */
  toMessage(id) {
    this.#show(this.#messages().find((message) => message.dataset.id === String(id)));
  }

  /** @param {HTMLElement | null | undefined} element with none, the end */
  #show(element) {
    if (element && this.#log) this.#log.scrollTop = element.offsetTop - HEADROOM;
    else this.toEnd();
  }

  #messages() {
    return /** @type {HTMLElement[]} */ ([...(this.#log?.querySelectorAll("[data-id]") ?? [])]);
  }

  #settle() {
    const log = this.#log;
    if (!log?.isConnected) return;
    const messages = this.#messages();
    const before = this.#layout;
    if (!before) {
      this.#show(/** @type {HTMLElement | null} */ (log.querySelector("[data-start]")));
    } else {
      const wasAtEnd = log.scrollTop + before.window >= before.height - NEAR_THE_END;
      const hasChanged = log.scrollHeight !== before.height || log.clientHeight !== before.window;
      const addedAbove = before.first ? before.first.offsetTop - before.firstTop : 0;
      const firstArrival = before.last ? messages[messages.indexOf(before.last) + 1] : messages[0];
      if (wasAtEnd && hasChanged) this.#show(firstArrival);
      else if (addedAbove) log.scrollTop += addedAbove;
    }
    this.#layout = {
      first: messages[0],
      firstTop: messages[0]?.offsetTop ?? 0,
      last: messages.at(-1),
      height: log.scrollHeight,
      window: log.clientHeight,
    };
    this.#look();
  }

  #look() {
    const log = this.#log;
    if (!log?.isConnected || document.hidden || getComputedStyle(log).visibility === "hidden") return;
    const bottom = log.scrollTop + log.clientHeight;
    const last = this.#messages().findLast((message) => message.offsetTop + GLIMPSE <= bottom);
    if (last) this.#onSeen(Number(last.dataset.id));
  }
}
