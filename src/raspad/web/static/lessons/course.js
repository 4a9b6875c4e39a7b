// Where the learner is among the lessons, and the addresses that lead on from there.
import { Api } from "../lib/api.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["LessonReply"]} Lesson */

const A_GAME = "/api/games/{id}";
const query = new URLSearchParams(location.search);

export const STEP = "/api/lessons/{lesson}/steps/{number}";
export const here = { lesson: location.pathname.split("/")[3], number: query.get("step") ?? "1" };
/** Whose lessons these are. They stay in the address from step to step. */
export const rules = { game: query.get("game") ?? undefined, variant: query.get("variant") ?? undefined };

/** A step answers the picker as a game does, so a game's routes are turned into its own. */
export class StepApi extends Api {
  /** @type {Api["address"]} */
  address(route, request = {}) {
    return super.address(route.replace(A_GAME, STEP), { ...request, path: { ...here, ...request.path } });
  }
}

export function listAddress() {
  return new Api().address("/learn/lessons", { query: rules });
}

/**
 * @param {string} lesson
 * @param {number} step
 */
function stepAddress(lesson, step) {
  return new Api().address("/learn/lessons/{lesson}", { path: { lesson }, query: { ...rules, step } });
}

/**
 * @param {Lesson} lesson this one
 * @param {Lesson[]} lessons all that apply
 */
export function wayOnward(lesson, lessons) {
  const step = Number(here.number);
  if (step < lesson.steps) return { label: "Next step", address: stepAddress(lesson.id, step + 1) };
  const index = lessons.findIndex((each) => each.id === lesson.id);
  const next = index >= 0 && lessons[index + 1];
  if (next) return { label: "Next lesson", address: stepAddress(next.id, 1) };
  if (index < 0) return { label: "All lessons", address: listAddress() };
  if (rules.game) return { label: "Back to your game", address: `/games/${encodeURIComponent(rules.game)}` };
  return { label: "Play a game", address: "/" };
}
