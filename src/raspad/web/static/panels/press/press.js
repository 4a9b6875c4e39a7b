// What the press's screens share: the mail, the outbox, the drafts, and the way between the screens.
import { Mail } from "./mail.js";
import { Outbox } from "./outbox.js";
import { PUBLIC, recipients, titleOf, whyClosed } from "./people.js";
import { Scroller } from "./scroller.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Letter, Proposal } from "./outbox.js" */
/** @typedef {{text: string, proposal?: Proposal}} Draft */

const TYPING_MS = 350;
const WITH_NO_WORDS = "A proposal.";

export class Press {
  #typing = 0;

  /** @param {Game} game */
  constructor(game) {
    const { store } = game;
    this.game = game;
    this.mail = new Mail(game);
    this.scroller = new Scroller();
    this.drafts = store.part("press/drafts", /** @type {Record<string, Draft | undefined>} */ ({}), { kept: true });
    this.search = store.part("press/search", { typed: "", asked: "" });
    this.group = store.part("press/group", { members: /** @type {string[]} */ ([]) });
    this.visit = store.part("press/visit", { open: "", last: "" });
    this.outbox = new Outbox(game, {
      onSent: (letter) => this.mail.fetch(letter.conversation),
      onRefused: ({ conversation, refusal }) => {
        game.prompts.say(`Not sent (${titleOf(game, conversation)}): ${refusal}`, { isFault: true });
      },
    });
    store.subscribe(() => this.#noteLeaving());
    game.watch(() => {
      this.outbox.send();
      this.mail.sendMarks();
    });
    this.outbox.send();
  }

  #noteLeaving() {
    const { place } = this.game.address;
    const open = place.panel === "press" ? (place.with ?? "") : "";
    const last = this.visit.value.open;
    if (open === last) return;
    this.mail.leave(last);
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

  /** @param {string} key */
  canSend(key) {
    const { text, proposal } = this.draft(key);
    if (whyClosed(this.game, key)) return false;
    return proposal ? proposal.phase === this.game.state.phase : text.trim() !== "";
  }

  /** @param {string} key */
  async send(key) {
    if (!this.canSend(key)) return;
    if (key === PUBLIC && !(await this.#mayPublish())) return;
    if (!this.canSend(key)) return; // another tab may have sent it meanwhile
    const { text, proposal } = this.draft(key);
    const to = recipients(this.game, key);
    this.outbox.post({ conversation: key, to, text: text.trim() || WITH_NO_WORDS, proposal });
    this.drafts.set({ [key]: undefined });
    this.scroller.toEnd();
  }

  #mayPublish() {
    const what = this.draft(PUBLIC).proposal ? "it, with the orders and votes that it carries" : "it";
    const body = `Every player and spectator can read ${what}.`;
    return this.game.prompts.ask({ title: "Write to everyone?", body, yes: "Publish" });
  }

  /**
   * A refused letter goes in front of whatever has been written since.
   * @param {Letter} letter
   */
  takeBack(letter) {
    const since = this.draft(letter.conversation);
    const text = [letter.text, since.text].filter(Boolean).join("\n\n");
    this.write(letter.conversation, { text, proposal: since.proposal ?? letter.proposal });
    this.outbox.remove(letter);
  }
}
