// One judged phase, with the way to the others and whatever is new to the reader.
import { h } from "../../lib/dom.js";
import { servedWithTerms } from "../../lib/terms.js";
import { button, select, waiting } from "../../lib/widgets.js";
import { count } from "../../lib/words.js";
import { eventList } from "./log.js";
import { reportView } from "./report.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Part } from "../../lib/store.js" */
/** @import { News } from "./news.js" */
/**
 * @typedef {object} Reader
 * @property {string} [tappedIn] the phase that `tapped` belongs to
 * @property {string} [tapped]
 * @property {string} [cameFrom] the phase whose map stays up while the next one loads
 * @property {boolean} showsText
 */

export class PhaseScreen {
  /** @type {Part<Reader>} */
  #reader;

  /**
   * @param {Game} game
   * @param {News} news
   */
  constructor(game, news) {
    this.game = game;
    this.news = news;
    this.#reader = game.store.part("results", { showsText: /** @type {boolean} */ (false) });
  }

  /** The one in the address, else the first that is unseen, else the last. */
  get phase() {
    const { phases, address } = this.game;
    const named = phases.find(({ phase }) => phase === address.place.phase);
    return named?.phase ?? this.news.turns.at(0)?.phase ?? phases.at(-1)?.phase;
  }

  /** Whether the reader has the news, and the phase that goes with it, on screen. */
  get isShown() {
    return !this.news.isLoading && (!this.phase || Boolean(this.#results(this.phase).value));
  }

  get #hasOpenVotes() {
    const { phases, state } = this.game;
    return state.revealed && phases.some(({ phase, takes_votes }) => phase === this.phase && takes_votes);
  }

  get #showsVotes() {
    return this.#hasOpenVotes && this.game.address.place.part === "votes";
  }

  /** @returns {PanelView} */
  view() {
    const { game, phase } = this;
    if (this.news.isLoading && !game.address.place.phase) return { content: waiting() };
    if (phase && !game.address.place.phase) game.address.complete({ phase });
    const top = [this.#topline(), this.#sinceLastHere(), this.#missingPhase(), this.#votesSwitch()];
    if (!phase) return { content: [top, h("p.lead", {}, "No turn has been judged yet."), this.#logButton()] };

    const { tappedIn, tapped, cameFrom, showsText } = this.#reader.value;
    const answer = this.#results(phase);
    if (!answer.value) {
      const scene = game.phases.some((each) => each.phase === cameFrom) && this.#results(cameFrom ?? "").value?.scene;
      return { content: [top, waiting(answer)], map: scene ? { scene } : undefined };
    }
    const { next } = this.news.after(phase);
    if (next) this.#results(next.phase); // so that Continue need not wait

    const { scene, receipts } = answer.value;
    const tap = (/** @type {string | undefined} */ place) => this.#reader.set({ tappedIn: phase, tapped: place });
    const { content, map } = reportView(game, {
      scene,
      powers: game.mine,
      receipts: scene.votes ? receipts.filter(({ kind }) => kind !== "vote") : receipts,
      votesOnly: this.#showsVotes,
      selected: tappedIn === phase ? tapped : undefined,
      select: tap,
      footer: [this.#ways(phase), showsText && servedWithTerms(scene.report_html ?? "")],
    });
    return { content: [top, content], map, onEscape: () => tap(undefined) };
  }

  /** @param {string} phase */
  #results(phase) {
    const { api, answers, state, mine } = this.game;
    const receiptsOf = (/** @type {string} */ power) =>
      api.call("get", "/api/games/{id}/phases/{phase}/receipts/{power}", { path: { phase, power } });
    const load = async () => {
      const [scene, receipts] = await Promise.all([
        api.call("get", "/api/games/{id}/phases/{phase}", { path: { phase }, query: { maps: true } }),
        Promise.all(mine.map(receiptsOf)),
      ]);
      return { scene, receipts: receipts.flat() };
    };
    return answers.get(["results", phase], load, `${state.turn} ${state.revealed}`);
  }

  /** @param {string} phase */
  #open(phase) {
    if (this.isShown) this.#reader.set({ cameFrom: this.phase });
    this.game.address.go({ panel: "results", phase, part: this.game.address.place.part });
  }

  #topline() {
    const { phases } = this.game;
    const at = phases.findIndex(({ phase }) => phase === this.phase);
    const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ index) => {
      const to = phases[index];
      return button(sign, () => to && this.#open(to.phase), { "aria-label": label, "aria-disabled": !to });
    };
    /** @type {[string, string][]} */
    const options = phases.map(({ phase, title }) => [phase, title]);
    const stepper = this.phase && [
      step("‹", "Previous phase", at - 1),
      select("Phase", options, this.phase, (phase) => this.#open(phase)),
      step("›", "Next phase", at + 1),
    ];
    return h("div.row.topline.stepper", {}, h("div.row.grow", {}, stepper), this.#onward());
  }

  #onward() {
    const { address, state } = this.game;
    if (this.news.unseen.length === 0) {
      return state.outcome && button("The end", () => address.go({ panel: "results", part: "end" }));
    }
    // The second half of a double tap must not skip a turn.
    const isHeldBack = !address.isSettled || !this.isShown;
    const properties = { class: "primary", "aria-disabled": isHeldBack };
    return button("Continue", () => isHeldBack || this.#continue(), properties);
  }

  #continue() {
    const { address, state } = this.game;
    const { next, read } = this.news.after(this.phase);
    if (next) this.#open(next.phase);
    else if (state.outcome) address.go({ panel: "results", part: "end" });
    else address.go({ panel: state.role === "gm" ? "gm" : "orders" });
    this.news.markSeen(read);
  }

  #sinceLastHere() {
    const { unseen, turns } = this.news;
    const { read } = this.news.after(this.phase); // what came after the next turn is told with that turn
    const events = unseen.filter((event) => !turns.includes(event) && event.id <= read);
    const later = this.news.turnsAfter(this.phase);
    if (events.length === 0 && later.length === 0) return null;
    return h(
      "div.card.news",
      {},
      h("h2", {}, "Since you were last here"),
      eventList(this.game, events),
      later.length > 0 && h("p", {}, `${count(later.length, "more turn")} to see after this one.`),
    );
  }

  #votesSwitch() {
    if (!this.#hasOpenVotes) return null;
    const part = this.#showsVotes ? undefined : "votes";
    const turn = () => this.game.address.go({ panel: "results", phase: this.phase, part }, { replace: true });
    return h("div.row", {}, button("Only the votes", turn, { "aria-pressed": this.#showsVotes }));
  }

  #missingPhase() {
    const { phase } = this.game.address.place;
    return phase && phase !== this.phase && h("p.warning", {}, "The phase in this address has no results.");
  }

  /** @param {string} phase */
  #ways(phase) {
    const { showsText } = this.#reader.value;
    return h(
      "div.row.ways",
      {},
      button("Try it in the sandbox", () => this.game.address.go({ panel: "sandbox", phase })),
      this.#logButton(),
      button("Full report", () => this.#reader.set({ showsText: !showsText }), { "aria-pressed": showsText }),
    );
  }

  #logButton() {
    return button("The log", () => this.game.address.go({ panel: "results", part: "log" }));
  }
}
