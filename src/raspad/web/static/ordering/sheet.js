// One power's orders. An edit shows at once, is kept on the device, and is sent until the server has it.
import { asRefusal, newKey } from "../lib/api.js";
import { RequestQueue } from "../lib/request_queue.js";
import { isWorthTelling, refusedEdit, troublesIn, withTrouble } from "./troubles.js";

/** @import { Refusal } from "../lib/api.js" */
/** @import { Part, Store } from "../lib/store.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Trouble } from "./troubles.js" */
/** @typedef {Schemas["SheetReply"]} Reply */
/** @typedef {Schemas["SheetQuestionReply"]} Question */
/** @typedef {Schemas["SheetEditRequest"]} Request */
/** @typedef {Schemas["SlotReply"] & {route?: string[]}} Slot with a `route`, it is not saved yet */
/** @typedef {Request & {made: number, shown?: Slot}} Edit */
/**
 * @typedef {object} Source where a sheet is kept
 * @property {string} name
 * @property {() => string} phase
 * @property {(edits: Request[]) => Promise<Reply>} exchange with no edits, it only reads
 * @property {() => void} [onEdit]
 * @property {() => void} [onTrouble]
 */

const TYPING_PAUSE_MS = 700;
const RETRY_MS = 2000;
const ABANDONED_MS = 4000; // another tab's edit that has waited so long is sent from here too
const MOST_EDITS = 30;
const MOST_CONFIRMED = 200;
const MOST_CHARACTERS = 60_000;
const WRONG_LINK = 401;

export class Sheet {
  /** @type {Part<{reply: Reply | null, fault: string}>} */
  #part;
  /** @type {RequestQueue<Edit>} */
  #queue;
  /** @type {Part<{list: Trouble[]}>} */
  #troubles;
  #author = newKey();
  /** The name of the last edit, if it was typed and has never been sent. */
  #beingTyped = "";
  #isStale = true;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Store} store
   * @param {Source} source
   */
  constructor(store, source) {
    this.source = source;
    this.#part = store.part(`sheet/${source.name}`, /** @type {any} */ ({ reply: null, fault: "" }));
    this.#troubles = store.part(`troubles/${source.name}`, { list: /** @type {Trouble[]} */ ([]) }, { kept: true });
    this.#queue = new RequestQueue(store, `edit/${source.name}`, {
      isKept: true,
      keyOf: (edit) => edit.name,
      nextBatch: (edits) => (edits.length || this.#isStale ? batchOf(edits) : null),
      deliver: (batch) => this.#exchange(batch),
    });
    this.#queue.adopt();
    this.send();
  }

  /** The server's last reply, unless it is about another phase. */
  get reply() {
    const { reply } = this.#part.value;
    return reply?.phase === this.source.phase() ? reply : null;
  }

  /** Why the last request failed. */
  get fault() {
    return this.#part.value.fault;
  }

  get troubles() {
    return this.#troubles.value.list.filter(isWorthTelling);
  }

  get hasUnsaved() {
    return this.#queue.items.length > 0;
  }

  get isBusy() {
    return this.#queue.isSending;
  }

  get #edits() {
    return this.#queue.items.filter((edit) => edit.phase === this.source.phase());
  }

  /** What the player has typed, or else what is saved. */
  get text() {
    const typed = this.#edits.findLast((edit) => edit.change.kind === "retype")?.change;
    return typed?.kind === "retype" ? typed.now : (this.reply?.text ?? "");
  }

  /** What is saved, as a text that gives the same orders wherever it is read. While typing is unsaved, that. */
  get portable() {
    return this.text === this.reply?.text ? this.reply.portable : this.text;
  }

  /** What is saved, with the taps that are on their way. */
  get slots() {
    /** @type {Map<string, Slot>} */
    const slots = new Map(this.reply?.slots.map((slot) => [slot.slot, slot]));
    for (const { shown } of this.#edits) if (shown) slots.set(shown.slot, shown);
    return slots;
  }

  /** The slots, less the lines that are in question. */
  get readSlots() {
    const asked = this.reply?.questions.map((question) => question.slot) ?? [];
    return [...this.slots.values()].filter((slot) => !asked.includes(slot.slot));
  }

  /** The open questions, less those whose answers are on their way. */
  get questions() {
    const answered = this.#edits.flatMap(({ change }) => questionsSettledBy(change));
    return this.reply?.questions.filter((question) => !answered.includes(question.id)) ?? [];
  }

  /**
   * @param {Question} question
   * @param {string | null} reading null if the line is no order
   */
  answer(question, reading) {
    this.#add({ kind: "answer", question: question.id, chosen: reading });
    this.send();
  }

  /** @param {Question[]} questions to settle as they were written */
  confirm(questions) {
    this.#add({ kind: "confirm", questions: questions.slice(0, MOST_CONFIRMED).map((question) => question.id) });
    this.send();
  }

  /**
   * @param {string} name
   * @param {Schemas["EntryReply"][]} entries in place of all that the slot holds
   * @param {{at: string, kind: Slot["kind"], route?: string[]}} about
   */
  set(name, entries, { at, kind, route = [] }) {
    const was = this.slots.get(name)?.texts ?? [];
    const now = entries.map(({ value, points, text }) => (value ? { ...value, points } : text));
    const shown = { slot: name, kind, at, texts: entries.map((entry) => entry.text), entries, route };
    this.#add({ kind: "set", slot: name, was, now }, shown);
    this.send();
  }

  /** @param {string} text orders and votes, in place of any for the same units */
  take(text) {
    this.#add({ kind: "take", text });
    this.send();
  }

  /**
   * @param {string} was the whole sheet, as the player saw it
   * @param {string} now
   */
  replace(was, now) {
    this.#add({ kind: "retype", was, now });
    this.send();
  }

  /** @param {string} text the whole sheet, after each key */
  type(text) {
    const last = this.#queue.items.at(-1);
    const earlier = last?.name === this.#beingTyped && last.change.kind === "retype" ? last.change : null;
    this.#beingTyped = this.#add({ kind: "retype", was: earlier?.was ?? this.text, now: text });
    if (last && earlier) this.#queue.remove([last]);
    this.#sendIn(TYPING_PAUSE_MS);
  }

  /**
   * @param {Trouble} trouble
   * @param {{insist?: boolean}} options to write it over what was entered elsewhere
   */
  settle(trouble, { insist = false } = {}) {
    if (insist && trouble.slot) {
      const was = this.slots.get(trouble.slot)?.texts ?? [];
      const change = trouble.change?.kind === "set" ? trouble.change : { slot: trouble.slot, now: trouble.mine };
      this.#add({ ...change, kind: "set", was }, trouble.shown);
      this.send();
    }
    this.#troubles.set({ list: this.troubles.filter((other) => other.name !== trouble.name) });
  }

  /** Reads the sheet again, since it may have been changed elsewhere. */
  reload() {
    this.#isStale = true;
    this.send();
  }

  /** Drops all edits and reads again, since the source now holds something else. */
  discard() {
    this.#queue.remove(this.#queue.items);
    this.#part.set({ reply: null });
    this.#troubles.set({ list: [] });
    this.reload();
  }

  /** Takes on the edits that a closed or sleeping page has left on the device. */
  adopt() {
    if (this.#queue.adopt((edit) => Date.now() - edit.made >= ABANDONED_MS)) this.send();
  }

  /** Sends the edits now. Resolves when all are saved, or a request has failed. */
  send() {
    clearTimeout(this.#timer);
    return this.#queue.send();
  }

  /** Leaves what is unsent on the device, for another page. */
  stopRetrying() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {Edit[]} batch
   * @returns {Promise<boolean>} whether to go on
   */
  async #exchange(batch) {
    this.#beingTyped = "";
    this.#isStale = false;
    try {
      const requests = batch.map(({ name, author, phase, change }) => ({ name, author, phase, change }));
      const reply = await this.source.exchange(requests);
      this.#report(troublesIn(reply, batch));
      this.#queue.remove(batch);
      this.#part.set({ reply, fault: "" });
      return true;
    } catch (error) {
      return this.#fail(asRefusal(error), batch);
    }
  }

  /**
   * Deals with a failed request, and returns whether to go on.
   * With a dead link the edits stay on the device, for the seat's next link.
   * @param {Refusal} refusal
   * @param {Edit[]} batch
   */
  #fail(refusal, batch) {
    this.#isStale = true;
    this.#part.set({ fault: refusal.message });
    if (refusal.isPassing) this.#sendIn(RETRY_MS);
    if (refusal.isPassing || refusal.status === WRONG_LINK || batch.length === 0) return false;
    this.#report(batch.map((edit) => refusedEdit(edit, refusal.message)));
    this.#queue.remove(batch);
    return true;
  }

  /** @param {number} milliseconds */
  #sendIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), milliseconds);
  }

  /**
   * @param {Request["change"]} change
   * @param {Slot} [shown]
   */
  #add(change, shown) {
    const edit = { name: newKey(), author: this.#author, phase: this.source.phase(), made: Date.now(), change, shown };
    this.#queue.put(edit);
    this.source.onEdit?.();
    return edit.name;
  }

  /** @param {Trouble[]} found */
  #report(found) {
    const known = this.#troubles.value.list;
    const list = found.reduce(withTrouble, known);
    if (list === known) return;
    this.#troubles.set({ list });
    if (this.troubles.length) this.source.onTrouble?.();
  }
}

/** @param {Request["change"]} change */
function questionsSettledBy(change) {
  if (change.kind === "answer") return [change.question];
  return change.kind === "confirm" ? change.questions : [];
}

/** @param {Edit[]} edits */
function batchOf(edits) {
  const batch = edits.slice(0, MOST_EDITS);
  while (batch.length > 1 && JSON.stringify(batch).length > MOST_CHARACTERS) batch.pop();
  return batch;
}
