// The messages that the page has fetched, and how far the reader has read them.
import { asRefusal } from "../../lib/api.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["PressReply"]} Message */
/** @typedef {{messages: Message[], hasOlder: boolean}} Thread the end of a conversation, with no gaps */

export const PAGE = 40;
const BETWEEN_MARKS_MS = 500;

export class Mail {
  #isMarking = false;
  /** @type {Map<string, number>} */
  #unsentMarks = new Map();

  /** @param {Pick<Game, "store" | "api" | "answers" | "state" | "refresh">} game */
  constructor(game) {
    this.game = game;
    this.threads = game.store.part("press/threads", /** @type {Record<string, Thread | undefined>} */ ({}));
    /** The id that each thread is to reach back to. */
    this.wanted = game.store.part("press/wanted", /** @type {Record<string, number | undefined>} */ ({}));
    /** The last id that has been on this screen. */
    this.seen = game.store.part("press/seen", /** @type {Record<string, number | undefined>} */ ({}));
  }

  conversations() {
    const { api, answers, state } = this.game;
    const load = () => api.call("get", "/api/games/{id}/press/conversations");
    return answers.get(["conversations"], load, `${state.press.messages} ${state.press.unread}`);
  }

  /** @param {string} search */
  found(search) {
    const { api, answers, state } = this.game;
    const load = () => api.call("get", "/api/games/{id}/press", { query: { search, limit: PAGE } });
    return answers.get(["press search", search], load, state.press.messages);
  }

  /**
   * Returns the fetched part of a conversation, and starts fetching whatever it lacks.
   * @param {string} key
   * @param {number} sought the id of a message that it must reach back to
   */
  thread(key, sought = Infinity) {
    const from = Math.min(sought, this.wanted.value[key] ?? Infinity);
    const version = `${this.game.state.press.messages} ${from}`;
    const { fault } = this.game.answers.get(["thread", key], () => this.fetch(key, from), version);
    const thread = this.threads.value[key];
    return { thread, fault, isReaching: Boolean(thread?.hasOlder && thread.messages[0].id > from) };
  }

  /** @param {string} key */
  wantOlder(key) {
    const first = this.threads.value[key]?.messages[0];
    if (first) this.wanted.set({ [key]: first.id - 1 });
  }

  /**
   * @param {string} key
   * @param {number} from
   */
  async fetch(key, from = Infinity) {
    const known = this.threads.value[key];
    let { messages, hasOlder } = known ?? { messages: [], hasOlder: true };
    if (known) messages = [...messages, ...(await this.#page(key, { after: messages.at(-1)?.id ?? 0 }))];

    // A read mark covers all before it, so the first fetch goes back to where the unread ones begin.
    const beginsUnread = () => !known && messages.find((message) => message.key === null)?.unread;
    while (hasOlder && (!messages.length || messages[0].id > from || beginsUnread())) {
      const older = await this.#page(key, { before: messages[0]?.id, limit: PAGE });
      messages = [...older, ...messages];
      hasOlder = older.length === PAGE;
    }

    const meanwhile = this.threads.value[key] ?? { messages: [], hasOlder: true };
    const byId = new Map([...messages, ...meanwhile.messages].map((message) => [message.id, message]));
    const merged = [...byId.values()].sort((one, other) => one.id - other.id);
    this.threads.set({ [key]: { messages: merged, hasOlder: hasOlder && meanwhile.hasOlder } });
  }

  /**
   * @param {string} conversation
   * @param {{after?: number, before?: number, limit?: number}} bounds
   */
  #page(conversation, bounds) {
    return this.game.api.call("get", "/api/games/{id}/press", { query: { conversation, ...bounds } });
  }

  /**
   * Lists the messages that have yet to be on the screen.
   * @param {string} key
   */
  unseen(key) {
    const seen = this.seen.value[key] ?? 0;
    return this.threads.value[key]?.messages.filter((message) => message.unread && message.id > seen) ?? [];
  }

  /**
   * @param {string} key
   * @param {number} id the last message that is on the screen
   */
  see(key, id) {
    if (!this.unseen(key).some((message) => message.id <= id)) return;
    this.seen.set({ [key]: id });
    this.#unsentMarks.set(key, id);
    this.sendMarks();
  }

  /**
   * Messages keep their look of being new until the reader leaves them.
   * @param {string} key
   */
  leave(key) {
    const thread = this.threads.value[key];
    if (!thread) return;
    const unseen = this.unseen(key);
    const messages = thread.messages.map((message) => ({ ...message, unread: unseen.includes(message) }));
    this.threads.set({ [key]: { ...thread, messages } });
  }

  /** Tells the server how far the reader has read. Marks that fail wait for the next call. */
  async sendMarks() {
    if (this.#isMarking) return;
    this.#isMarking = true;
    try {
      for (const [conversation, seen] of this.#unsentMarks) await this.#sendMark(conversation, seen);
    } finally {
      this.#isMarking = false;
    }
  }

  /**
   * @param {string} conversation
   * @param {number} seen
   */
  async #sendMark(conversation, seen) {
    try {
      await this.game.api.call("put", "/api/games/{id}/press/seen", { body: { conversation, seen } });
      if (this.#unsentMarks.get(conversation) === seen) this.#unsentMarks.delete(conversation);
      await this.game.refresh();
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_MARKS_MS));
      if (this.#unsentMarks.size) setTimeout(() => this.sendMarks());
    } catch (error) {
      if (!asRefusal(error).isPassing) this.#unsentMarks.delete(conversation);
    }
  }
}
