// One step of a lesson: the task with the real picker, and then the judge's verdict with the real report.

import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { OrderPicker } from "../ordering/picker.js";
import { mayGoOn } from "../ordering/questions.js";
import { Sheet } from "../ordering/sheet.js";
import { pickerView } from "../ordering/views.js";
import { reportView } from "../panels/results/report.js";
import { here, rules, wayOnward } from "./course.js";
import { markPassed, noteIfFinished } from "./progress.js";

/** @import { Request } from "../ordering/sheet.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Panel, PanelView } from "../game/page.js" */
/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["AttemptReply"]} Attempt */

export class Exercise {
  /**
   * @param {Game} game
   * @param {Schemas["LessonStepReply"]} step
   */
  constructor(game, step) {
    this.game = game;
    this.step = step;
    this.draft = game.store.part("draft", { text: "", box: /** @type {string | null} */ (null) }, { kept: true });
    this.screen = game.store.part("exercise", {
      help: /** @type {"none" | "hint" | "answer"} */ ("none"),
      attempt: /** @type {Attempt | null} */ (null),
      selected: /** @type {string | null} */ (null),
      looksAtKicks: 0, // counted, so that each press turns the map again
    });
    const sheet = new Sheet(game.store, {
      name: "lesson",
      phase: () => step.scene.phase,
      exchange: (edits) => this.#exchange(edits),
    });
    this.picker = new OrderPicker(game, { power: step.power, sheet, position: () => null });
    this.#lessons(); // so that the way onward is known by the time of a pass
  }

  /** @returns {Panel} */
  panel() {
    const view = () => {
      const { attempt } = this.screen.value;
      return attempt ? this.#verdictView(attempt) : this.#taskView();
    };
    return { name: "lesson", label: "Lesson", isOffered: () => true, view };
  }

  /** @param {Request[]} edits */
  async #exchange(edits) {
    const { text, box } = this.draft.value;
    const body = { power: this.step.power, text, box: box ?? text, edits };
    const reply = await this.game.api.call("post", "/api/games/{id}/sheet", { body });
    this.draft.set({ text: reply.portable, box: reply.text });
    return reply;
  }

  /** @returns {PanelView} */
  #taskView() {
    const { picker, step } = this;
    const { help } = this.screen.value;
    const turnHint = () => this.screen.set({ help: help === "none" ? "hint" : "none" });
    const topline = h(
      "div.row.topline",
      {},
      h("b.grow", {}, step.goals.join(" · ")),
      button("Hint", turnHint, { "aria-expanded": help !== "none" }),
      button("Judge", () => this.#judge(), { class: "primary" }),
    );
    const content = h(
      "div",
      { key: "task", drawn: showFromTheTop },
      topline,
      help !== "none" && this.#help(),
      !picker.openSlot && h("p.task", {}, withTerms(step.task)),
      picker.sheet.fault && h("p.warning", { role: "status" }, `Not drawn yet: ${picker.sheet.fault}.`),
      pickerView(picker, step.scene, { ahead: false, warns: true }),
    );
    const map = picker.map();
    const follow = picker.openSlot ? map.follow : { key: "task", places: step.near };
    const caption =
      map.caption ?? (picker.votable.length ? "Tap your unit, or a neutral one" : "Tap a lit place to give an order");
    const overlays = [...step.overlays, ...(map.overlays ?? [])];
    return { content, map: { ...map, scene: step.scene, overlays, follow, caption }, onEscape: () => picker.close() };
  }

  #help() {
    const { hint, solution } = this.step;
    const showAnswer = button("Show an answer", () => this.screen.set({ help: "answer" }));
    return h(
      "div.card.help",
      { key: "help", role: "status", drawn: showFromTheTop },
      h("p", {}, withTerms(hint)),
      !this.picker.openSlot && (this.screen.value.help === "answer" ? h("pre", {}, solution.join("\n")) : showAnswer),
    );
  }

  async #judge() {
    const { picker, game } = this;
    await picker.sheet.send();
    if (picker.sheet.hasUnsaved) return game.prompts.say("the server cannot be reached", { isFault: true });
    if (!(await mayGoOn(game.prompts, picker.sheet.questions, "Judge anyway"))) return;
    const body = { text: this.draft.value.text };
    const attempt = await game.api.call("post", "/api/lessons/{lesson}/steps/{number}/attempt", { body });
    if (attempt.passed) markPassed(here.lesson, Number(here.number));
    noteIfFinished(this.#lessons());
    picker.close();
    this.screen.set({ attempt, selected: null, help: "none", looksAtKicks: 0 });
  }

  /**
   * @param {Attempt} attempt
   * @returns {PanelView}
   */
  #verdictView({ passed, goals, reasons, moral, judged }) {
    const { selected, looksAtKicks } = this.screen.value;
    const report = reportView(this.game, {
      scene: judged,
      powers: [this.step.power],
      selected,
      select: (place) => this.screen.set({ selected: place ?? null }),
    });
    const back = () => this.screen.set({ attempt: null });
    const buttons = passed
      ? [button("Try another way", back), this.#onward()]
      : button("Try again", back, { class: "primary", "data-heir": true });
    const marks = Object.entries(goals).map(([words, isReached]) =>
      h("li", { class: isReached ? "good" : "bad" }, `${isReached ? "✓ Done" : "✕ Missed"}: ${words}`),
    );
    const told = reasons.map(({ what, why }) => h("li", {}, h("b", {}, what), ": ", withTerms(sentence(why))));
    const kicks = judged.story?.happenings.filter(({ kind, power }) => kind === "kick" && power === this.step.power);
    const fallen = kicks?.flatMap((kick) => kick.places) ?? [];
    const content = h(
      "div",
      { key: "verdict", drawn: showFromTheTop },
      h("div.row.topline", {}, h("b.grow", { role: "status" }, passed ? "Well played" : "Not yet"), buttons),
      h("ul.goals", {}, marks),
      passed ? h("p.moral", {}, withTerms(moral)) : [h("h2", {}, "What the judge says"), h("ul.reasons", {}, told)],
      fallen.length > 0 && button("See the kicks on the Favor Map", () => this.#lookAtKicks()),
      report.content,
    );
    const look = looksAtKicks
      ? { lit: fallen, follow: { key: `kicks ${looksAtKicks}`, places: fallen } }
      : { follow: { key: "verdict", places: this.step.near } };
    return { content, map: selected ? report.map : { ...report.map, ...look } };
  }

  #lookAtKicks() {
    this.game.panelSize.set({ size: "half" });
    this.screen.set({ selected: null, looksAtKicks: this.screen.value.looksAtKicks + 1 });
  }

  #lessons() {
    const { api, answers } = this.game;
    return answers.get(["lessons"], () => api.call("get", "/api/lessons", { query: rules })).value ?? [];
  }

  #onward() {
    const { label, address } = wayOnward(this.step.lesson, this.#lessons());
    return button(label, () => location.assign(address), { class: "primary", "data-heir": true });
  }
}

const shown = new WeakSet();

/**
 * Scrolls the panel back to its top.
 * @param {HTMLElement} element
 */
function showFromTheTop(element) {
  if (!shown.has(element)) element.closest("#panel")?.scrollTo(0, 0);
  shown.add(element);
}
