// The address holds where the reader is: the panel, and within it the phase, conversation, power or part.
/** @import { Part, Store } from "../lib/store.js" */
/** @typedef {{panel?: string, phase?: string, with?: string, power?: string, part?: string}} Place */

const SETTLING_MS = 600;

export class Address {
  /** @type {Part<{place: Place, isSettled: boolean}>} */
  #part;
  #settling = 0;

  /**
   * @param {Store} store
   * @param {() => void} onMove
   */
  constructor(store, onMove) {
    this.#part = store.part("address", { place: placeInAddress(), isSettled: /** @type {boolean} */ (true) });
    this.onMove = onMove;
    addEventListener("popstate", () => this.#arrive());
    // The service worker names a place when a notice is tapped.
    navigator.serviceWorker?.addEventListener("message", ({ data }) => {
      if (data?.goTo) this.go(Object.fromEntries(new URLSearchParams(data.goTo)));
    });
  }

  get place() {
    return this.#part.value.place;
  }

  /** False just after a move, when the second half of a double tap may still land on something new. */
  get isSettled() {
    return this.#part.value.isSettled;
  }

  /** @param {Place} place */
  of(place) {
    const given = Object.entries(place).filter(([, value]) => value);
    return given.length ? `${location.pathname}?${new URLSearchParams(given)}` : location.pathname;
  }

  /** @param {Place} place */
  go(place, { replace = false } = {}) {
    const address = this.of(place);
    if (replace || address === location.pathname + location.search) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
    this.#arrive();
  }

  /**
   * Writes into the address what the page chose to show where the address left it open. The reader has not moved.
   * @param {Place} chosen
   */
  complete(chosen) {
    history.replaceState(null, "", this.of({ ...this.place, ...chosen }));
    this.#part.set({ place: placeInAddress() });
  }

  #arrive() {
    this.#part.set({ place: placeInAddress(), isSettled: false });
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#part.set({ isSettled: true }), SETTLING_MS);
    this.onMove();
  }
}

/** @returns {Place} */
function placeInAddress() {
  return Object.fromEntries(new URLSearchParams(location.search));
}
