// Shows messages to the user, and asks them to confirm actions.
import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { button } from "./widgets.js";
import { sentence } from "./words.js";

/** @import { Content } from "./dom.js" */
/** @import { Part, Store } from "./store.js" */
/** @typedef {{title: string, body?: Content, yes: string, no?: string}} Confirmation */

const READING_MS = 5000;
const READING_A_FAULT_MS = 9000;

export class Prompts {
  /** @type {Part<{words: string, isFault: boolean, asked: (Confirmation & {answer: (yes: boolean) => void}) | null}>} */
  #part;
  #fading = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#part = store.part("prompts", /** @type {any} */ ({ words: "", isFault: false, asked: null }));
    // So a handler need not catch a refusal for the user to hear of it.
    addEventListener("unhandledrejection", (event) => {
      if (!(event.reason instanceof Refusal)) return;
      event.preventDefault();
      this.say(event.reason.message, { isFault: true });
    });
  }

  /** @param {string} words */
  say(words, { isFault = false } = {}) {
    this.#part.set({ words: sentence(words), isFault });
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => this.#part.set({ words: "" }), isFault ? READING_A_FAULT_MS : READING_MS);
  }

  /**
   * @param {Confirmation} confirmation
   * @returns {Promise<boolean>}
   */
  ask(confirmation) {
    this.dismiss();
    return new Promise((resolve) => {
      const answer = (/** @type {boolean} */ yes) => {
        document.querySelector("dialog")?.close(); // which gives the focus back
        this.#part.set({ asked: null });
        resolve(yes);
      };
      this.#part.set({ asked: { ...confirmation, answer } });
    });
  }

  /** Closes any open confirmation, so that it does not outlive the view that asked for it. */
  dismiss() {
    this.#part.value.asked?.answer(false);
  }

  /** @param {string} text */
  async copy(text) {
    if (!navigator.clipboard) return this.say("this browser cannot copy here; select it instead", { isFault: true });
    await navigator.clipboard.writeText(text);
    this.say("Copied");
  }

  view() {
    const { words, isFault, asked } = this.#part.value;
    const toast = h("div", { id: "toast", role: "alert", class: isFault && "bad" }, words && h("span", {}, words));
    if (!asked) return [toast];
    const dialog = h(
      "dialog",
      {
        "aria-labelledby": "question",
        oncancel: () => asked.answer(false),
        drawn: (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal(),
      },
      h("h2", { id: "question" }, asked.title),
      typeof asked.body === "string" ? h("p", {}, asked.body) : asked.body,
      h(
        "div.row.end",
        {},
        button(asked.no ?? "Cancel", () => asked.answer(false)),
        button(asked.yes, () => asked.answer(true), { class: "primary" }),
      ),
    );
    return [toast, dialog];
  }
}
