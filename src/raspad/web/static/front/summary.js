// What the front page says of one link's game.
import { Api } from "../lib/api.js";
import { kindOf } from "../lib/links.js";
import { count, moment, span } from "../lib/words.js";
import { openQuestions } from "../ordering/questions.js";

/** @import { Link } from "../lib/held_links.js" */
/** @import { Power, State } from "../types.js" */
/**
 * @typedef {object} Summary
 * @property {string} name
 * @property {Link["kind"]} kind
 * @property {Power[]} powers
 * @property {string} stage the phase, or what stands in its place
 * @property {number | null} deadline by this device's clock, if one is running
 * @property {string} task
 * @property {boolean} isDue
 * @property {boolean} isOver
 * @property {number} unread
 * @property {boolean} hasNews
 * @property {string} [fault] why the link does not open
 */

/**
 * @param {Link} link
 * @param {Summary} [before]
 * @returns {Promise<Summary>}
 */
export async function summarise(link, before) {
  const api = new Api(link.token, link.game);
  const state = await api.call("get", "/api/games/{id}");
  const skew = state.now - Date.now() / 1000;
  const mine = Object.keys(state.you?.powers ?? {});
  let powers = before?.powers ?? [];
  if (powers.length !== mine.length) {
    const { players } = await api.call("get", "/api/games/{id}/variant");
    powers = players.filter((power) => mine.includes(power.id));
  }
  const isOver = Boolean(state.outcome) || state.archived;
  const isRunning = !isOver && !state.paused;
  return {
    name: state.name,
    kind: kindOf(state),
    powers,
    stage: stageOf(state),
    deadline: isRunning && state.deadline ? state.deadline - skew : null,
    ...(isOver ? NO_TASK : taskOf(state)),
    isOver,
    unread: state.press.unread,
    hasNews: !state.lobby && state.log.seen < state.log.events, // a lobby has no Results to read it in
  };
}

const NO_TASK = { task: "", isDue: false };

/** @param {State} state */
function stageOf(state) {
  if (state.outcome) return state.outcome.words;
  if (state.archived) return `${state.title} · archived`;
  if (state.lobby) return `Gathering: ${state.lobby.joined} of ${state.lobby.seats} have joined`;
  return state.paused ? `${state.title} · paused` : state.title;
}

/** @param {State} state */
function taskOf(state) {
  if (state.invitation?.open) return { task: "You have not joined yet", isDue: true };
  if (state.lobby) return NO_TASK;
  const questions = openQuestions(state);
  if (questions) return { task: `${count(questions, "question")} about your orders`, isDue: true };
  const awaited = Object.values(state.you?.powers ?? state.seats ?? {}).filter((power) => power.awaited);
  const ready = awaited.filter((power) => power.ready);
  if (!awaited.length) return NO_TASK;
  if (state.role === "gm") return { task: `${ready.length} of ${awaited.length} ready`, isDue: false };
  if (ready.length === awaited.length) return { task: "Ready", isDue: false };
  if (awaited.every((power) => power.submitted)) return { task: "Orders in, not marked ready", isDue: false };
  return { task: "Orders due", isDue: true };
}

/** @param {number} deadline */
export function deadlineWords(deadline) {
  const left = deadline - Date.now() / 1000;
  return left >= 1 ? `${span(left)} left · ${moment(deadline)}` : "The deadline has passed";
}
