// What this seat has not yet seen of the log, and the mark that says how far it has.
import { asRefusal } from "../../lib/api.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["EventReply"]} LogEvent */

/** @type {LogEvent["kind"][]} */
const FOUNDING = ["created", "joined", "started"];

/**
 * Says whether this is the first visit of someone who took over a seat. Other players have seen at least the start.
 * @param {Game} game
 */
export function isNewcomer({ mine, state }) {
  return mine.length > 0 && !state.lobby && state.log.seen === 0;
}

export class News {
  #mark;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.#mark = game.store.part("log mark", { seen: 0 });
    game.watch(() => this.#sendMark());
    if (isNewcomer(game)) this.markSeen(game.state.log.events); // the past is no news to them
  }

  get #seen() {
    return Math.max(this.#mark.value.seen, this.game.state.log.seen);
  }

  get #answer() {
    const { game } = this;
    if (this.#seen >= game.state.log.events) return { value: [], fault: undefined };
    const load = () => game.api.call("get", "/api/games/{id}/log", { query: { after: this.#seen } });
    return game.answers.get(["unseen log"], load, game.state.log.events);
  }

  /** The last event that the page has the words of. */
  get lastKnown() {
    return Math.max(this.#seen, this.#answer.value?.at(-1)?.id ?? 0);
  }

  get isLoading() {
    return this.lastKnown < this.game.state.log.events && !this.#answer.fault;
  }

  get unseen() {
    return (this.#answer.value ?? []).filter((event) => event.id > this.#seen && this.isNews(event));
  }

  /** The unseen judgings that still stand, oldest first. */
  get turns() {
    const judgings = (this.#answer.value ?? []).filter((event) => event.kind === "judged");
    const lastOfPhase = new Map(judgings.map((event) => [event.phase, event]));
    const stands = (/** @type {LogEvent} */ event) => this.game.phases.some(({ phase }) => phase === event.phase);
    return this.unseen.filter((event) => lastOfPhase.get(event.phase) === event && stands(event));
  }

  /** @param {LogEvent} event */
  isNews(event) {
    const isOwnAct = event.by_gm && this.game.state.role === "gm";
    return !isOwnAct && !FOUNDING.includes(event.kind);
  }

  /**
   * Lists the unseen turns that are left to read after this phase.
   * @param {string | undefined} phase
   */
  turnsAfter(phase) {
    const { turns } = this;
    return turns.slice(turns.findIndex((turn) => turn.phase === phase) + 1);
  }

  /**
   * Finds the unseen turn to read after this phase, and the last event that the reader will then have seen.
   * @param {string | undefined} phase
   */
  after(phase) {
    const next = this.turnsAfter(phase).at(0);
    return { next, read: next ? next.id - 1 : this.lastKnown };
  }

  /** @param {number} seen */
  markSeen(seen) {
    if (seen <= this.#seen) return;
    this.#mark.set({ seen });
    this.#sendMark();
  }

  /** Tells the server how much of the log was seen. If that fails, it is sent again after the next poll. */
  async #sendMark() {
    const { seen } = this.#mark.value;
    if (seen <= this.game.state.log.seen) return;
    await this.game.api.call("put", "/api/games/{id}/log/seen", { body: { seen } }).catch(asRefusal);
  }
}
