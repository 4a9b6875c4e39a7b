// Shares a browser's connections among its tabs. HTTP/1.1 allows six to a host, and a waiting request holds one.

/** @typedef {{id: number, rank: number}} Claim */

const PLACES = 3;
const CLAIM_LASTS_MS = 70_000; // a tab that crashed or froze does not withdraw its claim
const WITHDRAWN = -1;

/** A claim to keep one request waiting. The places go to the tabs that were looked at most recently. */
export class WaitingPlace {
  #id = Math.random();
  #rank = 0;
  /** @type {Map<number, Claim & {heardAt: number}>} */
  #rivals = new Map();
  #channel = new BroadcastChannel("waiting places");

  /** @param {() => void} onChange called when a rival takes the place, or leaves it free */
  constructor(onChange) {
    this.#channel.onmessage = (/** @type {MessageEvent<Claim>} */ { data: claim }) => {
      const wasHeld = this.isHeld;
      if (!this.#rivals.has(claim.id)) this.renew();
      this.#rivals.set(claim.id, { ...claim, heardAt: Date.now() });
      if (this.isHeld !== wasHeld) onChange();
    };
    this.claim();
  }

  get isHeld() {
    const ahead = [...this.#rivals.values()].filter(
      ({ id, rank, heardAt }) => Date.now() - heardAt < CLAIM_LASTS_MS && (rank - this.#rank || id - this.#id) > 0,
    );
    return this.#rank !== WITHDRAWN && ahead.length < PLACES;
  }

  /** Goes ahead of all earlier claims, or behind them if the tab is hidden. */
  claim() {
    this.#rank = document.hidden ? 0 : Date.now();
    this.renew();
  }

  renew() {
    this.#channel.postMessage({ id: this.#id, rank: this.#rank });
  }

  withdraw() {
    this.#rank = WITHDRAWN;
    this.renew();
  }

  close() {
    this.withdraw();
    this.#channel.close();
  }
}
