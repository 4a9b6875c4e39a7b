// Calls the server. Routes are written as OpenAPI has them, so that requests and replies are type-checked.
/** @import { Method, Reply, Request, Route } from "../types.js" */
import { Unanswered } from "./unanswered.js";

/** @typedef {{field: string, reason: string, code: string, limit: number | null, line: number | null}} FieldFault */

const PATIENCE_MS = 30_000;
const NO_CONTENT = 204;
const TOO_MANY_REQUESTS = 429;
const SERVER_FAULT = 500;
const JSON_LINES = "application/jsonl";
const RECEIPT = "Raspad-Receipt";
/** Their bodies carry names that outlast the page, and the server answers each repeat afresh. */
const NAMED_IN_THE_BODY = ["/api/games/{id}/orders/{power}/sheet", "/api/games/{id}/join", "/api/games/{id}/press"];
/** The page sends these by itself, so they do not show that the person has moved on. */
const READ_MARKS = ["/api/games/{id}/log/seen", "/api/games/{id}/press/seen"];
/** A repeat does no harm, and a key would have the server store a copy of the file and give it back as JSON. */
const DOWNLOADS = ["/api/games/{id}/gm/press"];

const unanswered = new Unanswered(newKey);

export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status 0 if no answer came
   * @param {{code?: string, faults?: FieldFault[]}} details
   */
  constructor(reason, status, { code = "", faults = [] } = {}) {
    super(reason);
    this.status = status;
    this.code = code;
    this.faults = faults;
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
  /** Called when a request fails in a way that may pass. */
  onFailure = () => {};

  /**
   * @param {string} token the secret of a private link, or nothing
   * @param {string} game what stands for `{id}` in a route
   */
  constructor(token = "", game = "") {
    this.token = token;
    this.game = game;
  }

  /**
   * Sends a request, and returns the reply or throws a Refusal.
   * A command that is sent again after its reply was lost has the same key, so the server does it once.
   * @template {Method} M
   * @template {Route<M>} P
   * @param {M} method
   * @param {P} route
   * @param {Request<M, P>} request
   * @param {AbortSignal} [signal] gives the request up
   * @returns {Promise<Reply<M, P>>}
   */
  async call(method, route, request = {}, signal = undefined) {
    /** @type {Record<string, string>} */
    const headers = { "Content-Type": "application/json", ...request.headers };
    if (this.token) headers.Authorization = `Bearer ${this.token}`;
    const upload = request.body instanceof Blob ? request.body : null;
    const body = upload ?? JSON.stringify(request.body);
    const address = this.address(route, request);
    const target = `${this.token} ${address}`;
    if (method !== "get" && ![...NAMED_IN_THE_BODY, ...READ_MARKS, ...DOWNLOADS].includes(route)) {
      headers["Idempotency-Key"] ??= unanswered.keyFor(target, `${method} ${identityOf(body)}`);
    }
    const key = headers["Idempotency-Key"];
    try {
      const response = await fetch(address, {
        method: method.toUpperCase(),
        headers,
        body,
        cache: "no-store", // or a browser makes requests for one address wait for each other
        signal: upload ? null : withPatience(signal),
      });
      if (!response.ok) throw await refusalOf(response);
      const reply = await replyOf(response);
      if (response.headers.has(RECEIPT)) unanswered.forgetUpTo(key);
      else unanswered.forget(key);
      return reply;
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal("the server cannot be reached", 0);
      if (!refusal.isPassing) unanswered.forget(key);
      else if (!signal?.aborted) this.onFailure();
      throw refusal;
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
 * Returns a signal that is aborted with the given one, or when a reply is overdue.
 * `AbortSignal.any` would do this, but needs Safari 17.4.
 * @param {AbortSignal} [signal]
 */
function withPatience(signal) {
  const overdue = AbortSignal.timeout(PATIENCE_MS);
  if (!signal) return overdue;
  const either = new AbortController();
  for (const each of [signal, overdue]) each.addEventListener("abort", () => either.abort());
  if (signal.aborted) either.abort();
  return either.signal;
}

/**
 * Returns what identifies a request's body.
 * A file that is chosen again is a new object, so it is known by its name, size and date.
 * @param {Blob | string} body
 */
function identityOf(body) {
  return body instanceof File ? `${body.name} ${body.size} ${body.lastModified}` : body;
}

/**
 * Reads a reply's JSON. JSON Lines stay as text.
 * @param {Response} response
 */
async function replyOf(response) {
  if (response.status === NO_CONTENT) return null;
  return response.headers.get("Content-Type") === JSON_LINES ? response.text() : response.json();
}

/**
 * Reads a refusal from a response. A proxy's refusal is not JSON.
 * @param {Response} response
 */
async function refusalOf(response) {
  const reply = await response.json().catch(() => ({ detail: `the server answered ${response.status}` }));
  return new Refusal(reply.detail, response.status, reply);
}

let lastStamp = 0;

/** Makes a key by which the server knows a request when it comes again. Keys sort by time. */
export function newKey() {
  const [noise] = crypto.getRandomValues(new Uint32Array(1));
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return `${lastStamp.toString(36)}-${noise.toString(36).padStart(7, "0")}`;
}
