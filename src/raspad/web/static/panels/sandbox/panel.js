// The sandbox: try any orders and votes with the real judge. It is kept on this device, and nobody else sees it.

import { h } from "../../lib/dom.js";
import { button, waiting } from "../../lib/widgets.js";
import { mayGoOn } from "../../ordering/questions.js";
import { Scratch } from "../../ordering/scratch.js";
import { reportView } from "../results/report.js";
import { handBack } from "./hand_back.js";

/** @import { Orders } from "../../ordering/orders.js" */
/** @import { Plan } from "../../ordering/scratch.js" */
/** @import { Game } from "../../game/game.js" */
/** @import { Panel, PanelView } from "../../game/page.js" */

export class Sandbox {
  /**
   * @param {Game} game
   * @param {Orders} orders
   */
  constructor(game, orders) {
    this.game = game;
    this.orders = orders;
    this.scratch = new Scratch(game, "sandbox");
    /** Until it is `isOwn` or edited, it follows the real game and the saved orders. */
    const start = { earlier: /** @type {Plan[]} */ ([]), isJudged: false, isOwn: false };
    this.part = game.store.part("sandbox", start, { kept: true });
    this.reading = game.store.part("sandbox reading", { selected: /** @type {string | null} */ (null) });
  }

  /** Returns each power's orders, or none unless the sandbox is in the game's present position. */
  texts() {
    if (!this.scratch.isEdited && !this.part.value.isOwn) this.#followTheGame();
    return this.scratch.isInThePresent ? this.scratch.texts() : {};
  }

  /** @returns {Panel} */
  panel() {
    return { name: "sandbox", label: "Sandbox", isOffered: () => !this.game.state.lobby, view: () => this.#view() };
  }

  get #holdsWork() {
    return this.scratch.isEdited || this.part.value.earlier.length > 0;
  }

  /** @returns {PanelView} */
  #view() {
    const { phase } = this.game.address.place;
    if (phase) return this.#startFromPast(phase);
    if (!this.scratch.isEdited && !this.part.value.isOwn) this.#followTheGame();
    return this.part.value.isJudged ? this.#judgedView() : this.#ordersView();
  }

  #followTheGame() {
    const { scene, mine } = this.game;
    const texts = Object.fromEntries(mine.map((power) => [power, this.orders.picker(power).sheet.portable]));
    const plan = { position: scene.position, phase: scene.phase, texts };
    if (JSON.stringify(plan) !== JSON.stringify(this.scratch.plan)) this.scratch.load(plan);
  }

  /**
   * @param {string} phase
   * @returns {PanelView}
   */
  #startFromPast(phase) {
    const { api, answers, address, state } = this.game;
    const path = { phase };
    const answer = answers.get(["past orders", phase, state.turn], () =>
      Promise.all([
        api.call("get", "/api/games/{id}/phases/{phase}", { path }),
        api.call("get", "/api/games/{id}/phases/{phase}/orders", { path }),
      ]),
    );
    if (!answer.value) return { content: waiting(answer) };
    const [scene, texts] = answer.value;
    const leave = () => address.go({ panel: "sandbox" }, { replace: true });
    const start = () => {
      this.scratch.load({ position: scene.position, phase: scene.phase, texts });
      this.part.set({ earlier: [], isJudged: false, isOwn: true });
      leave();
    };
    if (!this.#holdsWork) {
      start();
      return { content: waiting() };
    }
    const buttons = [
      button("Keep my sandbox", leave),
      button(`Start from ${scene.title}`, start, { class: "primary" }),
    ];
    return { content: [h("p", {}, "This will replace what is in your sandbox."), h("div.row", {}, buttons)] };
  }

  /** @returns {PanelView} */
  #ordersView() {
    const { scratch, game } = this;
    const view = scratch.view();
    const title = scratch.scene().value?.title ?? "";
    const mayHandBack = scratch.isInThePresent && scratch.isEdited && !game.state.outcome && game.mine.length > 0;
    const lacksVotes = !scratch.isInThePresent && game.variant.dp && !game.state.revealed;
    const content = [
      this.#topline(
        title,
        button("Judge", () => this.#judge(), { class: "primary" }),
      ),
      this.#oldPositionWarning(),
      view.content,
      h(
        "div.row",
        {},
        mayHandBack && button("Make these my real orders", () => handBack(game, this.orders, scratch)),
        this.part.value.earlier.length > 0 && button("Back a phase", () => this.#stepBack()),
        button("Start again", () => this.#startAgain()),
      ),
      h(
        "p.hint",
        {},
        "Only you see this. Tap any power’s unit to order it.",
        lacksVotes && " Other players’ votes are secret, so a neutral unit holds unless you vote for it here.",
      ),
    ];
    const map = view.map && { ...view.map, caption: view.map.caption ?? "Sandbox: not your real orders" };
    return { ...view, content, map };
  }

  /** @returns {PanelView} */
  #judgedView() {
    const { game, scratch } = this;
    const body = { position: scratch.plan.position, orders: scratch.texts() };
    const answer = game.answers.get(["sandbox", body], () =>
      game.api.call("post", "/api/games/{id}/sandbox", { body }),
    );
    const change = button("Change orders", () => this.part.set({ isJudged: false }), { "data-heir": true });
    const { judged, next } = answer.value ?? {};
    if (!judged || !next) {
      const scene = scratch.scene().value;
      return { content: [this.#topline("", change), waiting(answer)], map: scene && { scene, isMakeBelieve: true } };
    }
    const report = reportView(game, {
      scene: judged,
      powers: Object.keys(body.orders),
      selected: this.reading.value.selected,
      select: (place) => this.reading.set({ selected: place ?? null }),
    });
    const playOn = () => {
      this.part.set({ earlier: [...this.part.value.earlier, scratch.plan], isJudged: false });
      scratch.load({ position: next.position, phase: next.phase, texts: {} });
    };
    const onward = !next.position.outcome && button("Play on", playOn, { class: "primary" });
    return {
      content: [this.#topline("", [change, onward]), this.#oldPositionWarning(), report.content],
      map: { ...report.map, isMakeBelieve: true },
    };
  }

  /** Warns when the sandbox neither stands at the game's present position nor was played on from it. */
  #oldPositionWarning() {
    const { scene, state } = this.game;
    const present = JSON.stringify(scene.position);
    const plans = [...this.part.value.earlier, this.scratch.plan];
    if (plans.some(({ position }) => !position || JSON.stringify(position) === present)) return null;
    return h(
      "div.row",
      {},
      h("p.warning.grow", {}, `This sandbox is on an old position. The game is now at ${state.title}.`),
      button("Go to the present", () => this.#startAgain()),
    );
  }

  /**
   * @param {string} title
   * @param {import("../../lib/dom.js").Content} buttons
   */
  #topline(title, buttons) {
    return h("div.row.topline", {}, h("span.grow", {}, h("b.make-believe", {}, "Sandbox"), ` ${title}`), buttons);
  }

  async #judge() {
    if (!(await this.scratch.flush())) return this.game.prompts.say("the server cannot be reached", { isFault: true });
    if (!(await mayGoOn(this.game.prompts, this.scratch.questions, "Judge anyway"))) return;
    this.reading.set({ selected: null });
    this.part.set({ isJudged: true, isOwn: true });
  }

  #stepBack() {
    const { earlier } = this.part.value;
    this.scratch.load(earlier[earlier.length - 1], { isEdited: true });
    this.part.set({ earlier: earlier.slice(0, -1) });
  }

  async #startAgain() {
    const body = "It goes back to the game as it stands, with your saved orders.";
    if (this.#holdsWork && !(await this.game.prompts.ask({ title: "Empty the sandbox?", body, yes: "Start again" }))) {
      return;
    }
    this.scratch.clear();
    this.part.set({ earlier: [], isJudged: false, isOwn: false });
  }
}
