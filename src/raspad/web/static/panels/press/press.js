// What the press's screens share: the mail, the unsent messages, the drafts, and the way between the screens.

import { Scratch } from "../../ordering/scratch.js";
import { Mail } from "./mail.js";
import { me, PUBLIC, recipients, titleOf, whyClosed } from "./people.js";
import { Scroller } from "./scroller.js";
import { textsOf, UnsentMessages } from "./unsent.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Letter, Parts, Proposal, Terms } from "./unsent.js" */
/** @import { Message } from "./mail.js" */
/** @typedef {Record<string, (Terms & {phase: string}) | undefined>} ChosenTerms by conversation */
/** @typedef {{text: string, proposal?: Proposal}} Draft */
/**
 * @typedef {object} OrderSources where proposals come from, and where they go
 * @property {{texts: () => Record<string, string>}} sandbox
 * @property {import("../../ordering/orders.js").Orders} orders
 */

const TYPING_MS = 350;
const WITH_NO_WORDS = "A proposal.";

export class Press {
  #typing = 0;
  /** @type {Map<string, Scratch>} */
  #scratches = new Map();

  /**
   * @param {Game} game
   * @param {OrderSources} sources
   */
  constructor(game, sources) {
    const { store } = game;
    this.game = game;
    this.sources = sources;
    this.mail = new Mail(game);
    this.scroller = new Scroller();
    this.drafts = store.part("press/drafts", /** @type {Record<string, Draft | undefined>} */ ({}), { kept: true });
    this.search = store.part("press/search", { typed: "", asked: "" });
    this.group = store.part("press/group", { members: /** @type {string[]} */ ([]) });
    this.picked = store.part("press/picked", { names: /** @type {string[]} */ ([]) });
    this.chosen = store.part("press/terms", /** @type {ChosenTerms} */ ({}), { kept: true });
    this.visit = store.part("press/visit", { open: "", last: "" });
    this.unsent = new UnsentMessages(game, {
      onSent: (letter) => this.mail.fetch(letter.conversation),
      onRefused: ({ conversation, refusal }) => {
        game.prompts.say(`Not sent (${titleOf(game, conversation)}): ${refusal}`, { isFault: true });
      },
    });
    store.subscribe(() => this.#noteLeaving());
    game.watch(() => {
      this.unsent.send();
      this.mail.sendMarks();
    });
    this.unsent.send();
  }

  #noteLeaving() {
    const { place } = this.game.address;
    const open = place.panel === "press" ? (place.with ?? "") : "";
    const last = this.visit.value.open;
    if (open === last) return;
    this.mail.leave(last);
    this.picked.set({ names: [] });
    this.visit.set({ open, last });
  }

  /**
   * @param {string} [key] left out, the list
   * @param {string} [part]
   */
  go(key, part, { replace = false } = {}) {
    this.game.address.go({ panel: "press", with: key, part }, { replace });
  }

  /** @param {string} typed */
  searchFor(typed) {
    this.search.set({ typed });
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.search.set({ asked: typed.trim() }), TYPING_MS);
  }

  /**
   * @param {string} key
   * @returns {Draft}
   */
  draft(key) {
    return this.drafts.value[key] ?? { text: "" };
  }

  /**
   * @param {string} key
   * @param {Partial<Draft>} changes
   */
  write(key, changes) {
    this.drafts.set({ [key]: { ...this.draft(key), ...changes } });
  }

  /**
   * Whether orders can still be given for it.
   * @param {string} phase
   */
  isOpen(phase) {
    return phase === this.game.state.phase && !this.game.state.outcome;
  }

  /** @param {string} key */
  canPropose(key) {
    const { game } = this;
    return Boolean(me(game)) && this.isOpen(game.state.phase) && !whyClosed(game, key);
  }

  /**
   * Returns a conversation's own trial orders, so that a plan made with one power never slips into a message to another.
   * @param {string} key
   */
  scratch(key) {
    const scratch = this.#scratches.get(key) ?? new Scratch(this.game, `press/proposal/${key}`);
    this.#scratches.set(key, scratch);
    return scratch;
  }

  /**
   * Returns the terms of the proposal that is being made.
   * @param {string} key
   */
  terms(key) {
    const chosen = this.chosen.value[key];
    const { empty = [], against = null } = chosen && this.isOpen(chosen.phase) ? chosen : {};
    return { empty, against };
  }

  /** @param {string} key */
  hasTerms(key) {
    const { empty, against } = this.terms(key);
    return empty.length > 0 || against !== null;
  }

  /**
   * @param {string} key
   * @param {Terms} changes
   */
  choose(key, changes) {
    this.chosen.set({ [key]: { ...this.terms(key), ...changes, phase: this.game.state.phase } });
  }

  /** @param {string} key */
  detach(key) {
    this.write(key, { proposal: undefined });
    this.chosen.set({ [key]: undefined });
  }

  /**
   * Attaches these orders and votes to the draft, with the terms that have been chosen.
   * @param {string} key
   * @param {Proposal} orders
   */
  attach(key, orders) {
    if (!Object.keys(orders.parts).length && !this.hasTerms(key)) return;
    const proposal = { ...orders, ...this.terms(key) };
    this.write(key, { proposal });
    const scratch = this.scratch(key);
    const isBlank = !scratch.hasUnsaved && !Object.keys(scratch.texts()).length;
    if (isBlank) scratch.load({ position: null, phase: proposal.phase, texts: textsOf(proposal.parts) }); // to edit it
    this.picked.set({ names: [] });
    const { place } = this.game.address;
    if (place.with === key) this.go(key, undefined, { replace: true }); // on a slow line the writer may have moved on
  }

  /** @param {Parts} parts */
  take(parts) {
    const texts = textsOf(parts);
    for (const power of this.game.mine.filter((each) => each in texts)) this.sources.orders.take(power, texts[power]);
  }

  /** @param {string} key */
  canSend(key) {
    const { text, proposal } = this.draft(key);
    if (whyClosed(this.game, key)) return false;
    return proposal ? this.isOpen(proposal.phase) : text.trim() !== "";
  }

  /** @param {string} key */
  async send(key) {
    if (!this.canSend(key)) return;
    if (key === PUBLIC && !(await this.#mayPublish())) return;
    if (!this.canSend(key)) return; // another tab may have sent it meanwhile
    const { text, proposal } = this.draft(key);
    const to = recipients(this.game, key);
    this.unsent.post({ conversation: key, to, text: text.trim() || WITH_NO_WORDS, proposal });
    this.drafts.set({ [key]: undefined });
    if (proposal) {
      this.scratch(key).clear();
      this.chosen.set({ [key]: undefined });
    }
    this.scroller.toEnd();
  }

  /**
   * @param {Message} message a bot's proposal
   * @param {boolean} yes
   */
  answer({ id, conversation, from }, yes) {
    this.unsent.post({ conversation, to: [from], text: yes ? "Yes." : "No.", answer: { to: id, yes } });
  }

  #mayPublish() {
    const what = this.draft(PUBLIC).proposal ? "it, with the orders and votes that it carries" : "it";
    const body = `Every player and spectator can read ${what}.`;
    return this.game.prompts.ask({ title: "Write to everyone?", body, yes: "Publish" });
  }

  /**
   * Puts a refused letter back in the draft, in front of whatever has been written since.
   * @param {Letter} letter
   */
  takeBack(letter) {
    const since = this.draft(letter.conversation);
    const text = [letter.text, since.text].filter(Boolean).join("\n\n");
    this.write(letter.conversation, { text, proposal: since.proposal ?? letter.proposal });
    this.unsent.remove(letter);
  }
}
