// Calls the server. Routes are written as OpenAPI has them, so that requests and replies are type-checked.
/** @import { Method, Reply, Request, Route } from "../types.js" */

const PATIENCE_MS = 30_000;
const NO_CONTENT = 204;
const TOO_MANY_REQUESTS = 429;
const SERVER_FAULT = 500;

export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status 0 if no answer came
   */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === TOO_MANY_REQUESTS || this.status >= SERVER_FAULT;
  }
}

/** @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

export class Api {
  /**
   * @param {string} token the secret of a private link, or nothing
   * @param {string} game what stands for `{id}` in a route
   */
  constructor(token = "", game = "") {
    this.token = token;
    this.game = game;
  }

  /**
   * @template {Method} M
   * @template {Route<M>} P
   * @param {M} method
   * @param {P} route
   * @param {Request<M, P>} request
   * @returns {Promise<Reply<M, P>>}
   */
  async call(method, route, request = {}) {
    /** @type {Record<string, string>} */
    const headers = { "Content-Type": "application/json", ...request.headers };
    if (this.token) headers.Authorization = `Bearer ${this.token}`;
    const upload = request.body instanceof Blob ? request.body : null;
    try {
      const response = await fetch(this.address(route, request), {
        method: method.toUpperCase(),
        headers,
        body: upload ?? JSON.stringify(request.body),
        signal: upload ? null : AbortSignal.timeout(PATIENCE_MS),
      });
      if (!response.ok) throw new Refusal(await reasonOf(response), response.status);
      return response.status === NO_CONTENT ? /** @type {Reply<M, P>} */ (null) : await response.json();
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal("the server cannot be reached", 0);
    }
  }

  /**
   * @param {string} route
   * @param {{path?: Record<string, string>, query?: unknown}} request
   */
  address(route, { path = {}, query } = {}) {
    /** @type {Record<string, string>} */
    const values = { id: this.game, ...path };
    const filled = route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name]));
    const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined && value !== null);
    return given.length ? `${filled}?${new URLSearchParams(given)}` : filled;
  }
}

/**
 * A proxy's refusal is not JSON.
 * @param {Response} response
 * @returns {Promise<string>}
 */
function reasonOf(response) {
  return response.json().then(
    (reply) => reply.detail,
    () => `the server answered ${response.status}`,
  );
}

let lastStamp = 0;

/** A name for a request, by which the server knows it when it comes again. Names sort by time. */
export function newKey() {
  const [noise] = crypto.getRandomValues(new Uint32Array(1));
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return `${lastStamp.toString(36)}-${noise.toString(36).padStart(7, "0")}`;
}
