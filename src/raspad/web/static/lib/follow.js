// Keeps a page in step with a game. A request waits at the server, which answers it when the game changes.
import { asRefusal } from "./api.js";
import { WaitingPlace } from "./waiting_place.js";

/** @import { Api } from "./api.js" */

export const RETRY_MS = 3000;
const SHORTEST_ROUND_MS = 250; // a burst of changes is fetched as one
const HIDDEN_LOOK_MS = 60_000; // often enough for the count in a tab's title

/**
 * Waits until the time is up, or the signal is aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}

/**
 * Calls `refresh` whenever the game may have changed, and soon after any request through `api` has failed.
 * Rejects when `refresh` meets a refusal that will not pass, such as a dead link.
 * @param {Api} api
 * @param {() => Promise<unknown>} refresh
 * @param {object} options
 * @param {AbortSignal} [options.signal] stops the following
 * @param {number} [options.lookMs] the time between looks, while other tabs hold all the waiting places
 */
export async function follow(api, refresh, { signal, lookMs = RETRY_MS } = {}) {
  let round = new AbortController();
  let seen = "";
  let isRetryDue = false;
  const interrupt = () => round.abort();
  const place = new WaitingPlace(interrupt);
  const listening = new AbortController();
  const untilStopped = { signal: listening.signal };

  // A request that waited while the device slept, or changed its network, may never be answered.
  const wake = () => {
    place.claim();
    interrupt();
  };
  for (const event of ["online", "focus"]) addEventListener(event, wake, untilStopped);
  addEventListener("pageshow", (event) => event.persisted && wake(), untilStopped);
  addEventListener("pagehide", () => place.withdraw(), untilStopped);
  document.addEventListener("visibilitychange", wake, untilStopped);
  signal?.addEventListener("abort", interrupt, untilStopped);
  api.onFailure = () => {
    if (isRetryDue) return;
    isRetryDue = true;
    setTimeout(() => {
      isRetryDue = false;
      interrupt();
    }, RETRY_MS);
  };

  /** Waits for news. Returns how long the whole round should last at least. */
  async function waitForNews() {
    place.renew();
    if (!place.isHeld) {
      await pause(document.hidden ? HIDDEN_LOOK_MS : lookMs, round.signal);
      return 0;
    }
    try {
      seen = (await api.call("get", "/api/games/{id}/changes", { query: { seen } }, round.signal)).mark;
      return SHORTEST_ROUND_MS;
    } catch (error) {
      asRefusal(error); // the refresh shows whether the line is down, or a proxy only cut the wait short
      return round.signal.aborted ? 0 : RETRY_MS;
    }
  }

  try {
    while (!signal?.aborted) {
      const start = performance.now();
      const shortest = await waitForNews();
      if (signal?.aborted) return;
      round = new AbortController();
      await refresh().catch((error) => {
        if (!asRefusal(error).isPassing) throw error;
      });
      await pause(start + shortest - performance.now(), round.signal);
    }
  } finally {
    listening.abort();
    place.close();
  }
}
