// Starts one step of a lesson, on a game's own page.
import { Game } from "../game/game.js";
import { Page } from "../game/page.js";
import { asRefusal, Refusal } from "../lib/api.js";
import { Device } from "../lib/device.js";
import { draw, h } from "../lib/dom.js";
import { guardAgainstDoubleTaps } from "../lib/double_tap.js";
import { Store } from "../lib/store.js";
import { explainTerms } from "../lib/terms.js";
import { badge, button, waiting } from "../lib/widgets.js";
import { here, listAddress, STEP, StepApi } from "./course.js";
import { Exercise } from "./exercise.js";

/** @import { Schemas, State } from "../types.js" */
/** @typedef {Schemas["LessonStepReply"]} Step */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

class LessonPage extends Page {
  /** @param {Exercise} exercise */
  constructor(exercise) {
    super(exercise.game, [exercise.panel()]);
    this.step = exercise.step;
  }

  drawHeader() {
    const { lesson, scene, power } = this.step;
    draw(byId("header"), [
      h("a.home", { href: listAddress(), "aria-label": "All lessons" }, "‹"),
      h("div.names", {}, h("h1", {}, lesson.title), h("span", { id: "game-name" }, scene.title)),
      h("span", { id: "deadline" }, lesson.steps > 1 && `Step ${here.number} of ${lesson.steps}`),
      h("span", { id: "who" }, badge(this.game.power(power))),
    ]);
  }
}

/**
 * Makes a lesson's game, which is on no server. Its state has only what the picker and the map read.
 * @param {StepApi} api
 * @param {Step} step
 */
function gameOf(api, { lesson, power, scene, variant }) {
  const state = { name: lesson.title, phase: scene.phase, turn: 0, you: { powers: { [power]: {} } } };
  const store = new Store(new Device(`lessons/${here.lesson}/${here.number}`));
  return new Game(store, api, { state: /** @type {State} */ (state), scene, variant, phases: [], skew: 0 });
}

/** Fetches the shapes that the map refers to. */
async function loadOutlines() {
  const response = await fetch("/learn/lessons/outlines.svg").catch(() => null);
  const svg = response?.ok && (await response.text().catch(() => ""));
  if (!svg) throw new Refusal("the board could not be fetched", response?.ok ? 0 : (response?.status ?? 0));
  /** @type {Element} */ (document.querySelector("svg.definitions")).innerHTML = svg;
}

async function main() {
  const api = new StepApi();
  guardAgainstDoubleTaps();
  try {
    const [step] = await Promise.all([api.call("get", STEP), loadOutlines()]);
    const game = gameOf(api, step);
    const { players, nuclear, provinces } = step.variant;
    const names = [...Object.values(provinces), ...[...players, ...nuclear].map((power) => power.name)];
    explainTerms(game.store, {}, names); // a lesson is played by Dissolution's own rules
    new LessonPage(new Exercise(game, step)).draw();
  } catch (error) {
    const { isPassing, message } = asRefusal(error);
    const again = isPassing && button("Try again", () => location.reload());
    draw(byId("panel"), [
      waiting({ fault: message }),
      h("div.row", {}, again, h("a", { href: listAddress() }, "All lessons")),
    ]);
  }
}

main();
