// Sends the editor's changes to the server, in order. The page shows only what the server has saved.
import { asRefusal, newKey, Refusal } from "../lib/api.js";
import { RequestQueue } from "../lib/request_queue.js";
import { Board } from "./board.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Reply } from "./board.js" */
/** @typedef {Schemas["EditorCommandRequest"]["command"]} Command */

const CHANGED_MEANWHILE = 412;
export const STATED = 428; // the change needs `even_if_stated`
const GONE = "the editor has stopped. Run raspad variant edit again, and open the link that it prints.";

export class Session {
  /** @type {RequestQueue<{key: string, run: () => Promise<void>}>} */
  #queue;
  /** Counts the times that the folder was found changed. A change queued before then was meant for another board. */
  #outsideChanges = 0;

  /**
   * @param {Store} store
   * @param {Api} api
   */
  constructor(store, api) {
    this.api = api;
    // Not kept on the device: a change is meant for the board that was on screen, which a reload may replace.
    this.#queue = new RequestQueue(store, "requests", {
      keyOf: (request) => request.key,
      nextBatch: ([first]) => (first ? [first] : null),
      deliver: async ([request]) => {
        await request.run();
        this.#queue.remove([request]);
        return true;
      },
    });
    this.part = store.part("session", {
      board: /** @type {Board | null} */ (null),
      waiting: 0,
      outcome: /** @type {"" | "Saved" | "Not saved"} */ (""),
      fault: "",
      noticeRead: "",
    });
  }

  get board() {
    return this.part.value.board;
  }

  /** Why the folder cannot be read, if it cannot. */
  get fault() {
    return this.part.value.fault;
  }

  /** What has become of the last change. */
  get status() {
    return this.part.value.waiting ? "Saving…" : this.part.value.outcome;
  }

  get notice() {
    return this.board?.reply.revision === this.part.value.noticeRead ? "" : (this.board?.reply.notice ?? "");
  }

  dismissNotice() {
    this.part.set({ noticeRead: this.board?.reply.revision });
  }

  refresh() {
    return this.#enqueue(() => this.#read());
  }

  /** @param {Command | ((board: Board) => Command)} wanted a function, if it builds on changes that are on their way */
  async send(wanted) {
    const { after } = await this.#change((board) => {
      const command = typeof wanted === "function" ? wanted(board) : wanted;
      return this.api.call("post", "/api/editor/commands", { body: { revision: board.reply.revision, command } });
    });
    return after;
  }

  /** @param {"undo" | "redo"} step */
  retrace(step) {
    return this.#change(({ reply }) =>
      this.api.call("post", `/api/editor/${step}`, { body: { revision: reply.revision } }),
    );
  }

  /** @param {File} file */
  upload(file) {
    return this.#change(() => this.api.call("put", "/api/editor/picture", { query: { name: file.name }, body: file }));
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  #enqueue(task) {
    return new Promise((resolve, reject) => {
      this.#queue.put({ key: newKey(), run: () => task().then(resolve, reject) });
      this.#queue.send();
    });
  }

  async #read() {
    try {
      const reply = await this.api.call("get", "/api/editor");
      if (this.board && reply.revision !== this.board.reply.revision) this.#outsideChanges += 1;
      this.part.set({ board: new Board(reply), fault: "" });
    } catch (error) {
      const refusal = asRefusal(error);
      this.part.set({ fault: refusal.status ? refusal.message : GONE });
    }
  }

  /** @param {(board: Board) => Promise<Reply>} request */
  #change(request) {
    const outsideChanges = this.#outsideChanges;
    this.part.set({ waiting: this.part.value.waiting + 1 });
    return this.#enqueue(async () => {
      const before = this.board;
      try {
        if (!before || outsideChanges !== this.#outsideChanges) {
          throw new Refusal("the folder has changed, so that was not done; look again", CHANGED_MEANWHILE);
        }
        const after = new Board(await request(before));
        this.part.set({ board: after, outcome: "Saved", fault: "" });
        return { before, after };
      } catch (error) {
        const refusal = asRefusal(error);
        if (refusal.status === STATED) throw refusal; // the user is asked to confirm; nothing has failed
        await this.#read();
        const mayBeSaved = refusal.isPassing && outsideChanges !== this.#outsideChanges; // if only the reply was lost
        this.part.set({ outcome: mayBeSaved ? "" : "Not saved" });
        throw refusal;
      } finally {
        this.part.set({ waiting: this.part.value.waiting - 1 });
      }
    });
  }
}
