// Shows a page of the guide in a dialog. The page beneath is left alone: its address, scroll, draft and half-made order.
import { draw, h } from "./dom.js";
import { button, waiting } from "./widgets.js";

/** @import { Answer } from "./answers.js" */
/** @import { Store } from "./store.js" */
/** @typedef {import("../types.js").Schemas["GuidePageReply"]} Topic */

const IN_HISTORY = "guide sheet";

export class GuideDialog {
  #root = document.body.appendChild(document.createElement("div"));
  #part;
  /** Where the dialog added a step to the history, so that Back closes it and does not leave the game. */
  #openedAt = "";

  /**
   * @param {Store} store
   * @param {(topic: string) => Answer<Topic>} read
   * @param {(topic: string) => string} addressOf
   */
  constructor(store, read, addressOf) {
    this.read = read;
    this.addressOf = addressOf;
    this.#part = store.part("guide sheet", { trail: /** @type {string[]} */ ([]) });
    store.subscribe(() => draw(this.#root, this.#view()));
    addEventListener("popstate", (event) => this.#onBack(event), true);
    // Escape would go on to close the card beneath.
    addEventListener("keydown", (event) => event.key === "Escape" && this.#dialog && event.stopPropagation(), true);
  }

  get #dialog() {
    return this.#root.querySelector("dialog");
  }

  /**
   * Opens a link's topic in the dialog, unless the click asks for a new tab.
   * @param {MouseEvent} event on a link to the topic
   * @param {string} topic
   */
  follow(event, topic) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const { trail } = this.#part.value;
    if (!trail.length) {
      this.#openedAt = location.href;
      history.pushState(IN_HISTORY, "");
    }
    if (trail.at(-1) !== topic) this.#part.set({ trail: [...trail, topic] });
  }

  /** @param {PopStateEvent} event */
  #onBack(event) {
    const isOwnStep = this.#openedAt === location.href && event.state !== IN_HISTORY;
    if (isOwnStep) event.stopImmediatePropagation(); // the page beneath has not moved
    this.#openedAt = "";
    this.#dialog?.close();
  }

  #onClose() {
    this.#part.set({ trail: [] });
    if (this.#openedAt && history.state === IN_HISTORY) history.back();
    else this.#openedAt = "";
  }

  #view() {
    const { trail } = this.#part.value;
    const topic = trail.at(-1);
    if (!topic) return null;
    const answer = this.read(topic);
    const back = () => this.#part.set({ trail: trail.slice(0, -1) });
    return h(
      "dialog.guide-sheet",
      {
        "aria-labelledby": "guide-title",
        drawn: (/** @type {HTMLDialogElement} */ element) => showOnce(element),
        onclose: () => this.#onClose(),
        onclick: (/** @type {MouseEvent} */ event) => this.#onClick(event),
      },
      h(
        "div.row",
        {},
        trail.length > 1 && button("‹", back, { class: "quiet", "aria-label": "Back" }),
        h("h2.grow", { id: "guide-title", "aria-live": "polite" }, answer.value?.title ?? "The guide"),
        button("Close", () => this.#dialog?.close(), { "data-heir": true }),
      ),
      h(
        "div.leaf",
        { key: topic, tabindex: 0, role: "group", "aria-labelledby": "guide-title" },
        answer.value
          ? [h("p.lead", {}, answer.value.summary), h("div", { innerHTML: answer.value.html })]
          : waiting(answer),
        h("p", {}, h("a", { href: this.addressOf(topic), target: "_blank" }, "Open the guide in a new tab")),
      ),
    );
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const target = /** @type {Element} */ (event.target);
    const isOnBackdrop = target === this.#dialog && event.detail < 2; // not the second half of a double tap
    if (isOnBackdrop) this.#dialog?.close();
    const link = target.closest("a");
    if (link?.dataset.topic) this.follow(event, link.dataset.topic);
    else if (link) link.target = "_blank";
  }
}

const shown = new WeakSet();

/**
 * Opens the dialog when it is first drawn.
 * A dialog says that it has closed a moment late, and a drawing meanwhile must not open it again.
 * @param {HTMLDialogElement} dialog
 */
function showOnce(dialog) {
  if (!shown.has(dialog)) dialog.showModal();
  shown.add(dialog);
}
