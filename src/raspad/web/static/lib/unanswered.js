// Remembers the key of each request that has had no answer, so that another try at it has the same key.

/** After this long with no new try, the same command again is taken to be meant as a second one. */
const REMEMBERED_MS = 30 * 60_000;

export class Unanswered {
  /** @type {Map<string, {request: string, key: string, tried: number}>} the last request to each target */
  #byTarget = new Map();

  /** @param {() => string} newKey gives keys that sort by time */
  constructor(newKey) {
    this.newKey = newKey;
  }

  /**
   * @param {string} target the link and the address
   * @param {string} request the method and the body
   */
  keyFor(target, request) {
    const last = this.#byTarget.get(target);
    const isRetry = last?.request === request && Date.now() - last.tried < REMEMBERED_MS;
    const key = isRetry ? last.key : this.newKey();
    this.#byTarget.set(target, { request, key, tried: Date.now() });
    return key;
  }

  /** @param {string | undefined} key of a request that has been answered */
  forget(key) {
    for (const [target, last] of this.#byTarget) if (last.key === key) this.#byTarget.delete(target);
  }

  /**
   * Forgets this key and all earlier ones.
   * A command that was done may have reversed an earlier one: after Pause and Resume, Pause is a new command.
   * @param {string} key of the command that was done
   */
  forgetUpTo(key) {
    for (const [target, last] of this.#byTarget) if (last.key <= key) this.#byTarget.delete(target);
  }
}
