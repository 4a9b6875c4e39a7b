// What the front page says of one link's game.
import { kindOf } from "../lib/links.js";
import { count, moment, span } from "../lib/words.js";
import { openQuestions } from "../ordering/questions.js";
import { countUnsent, seatOf, sendUnsent } from "../ordering/unsent.js";

/** @import { Api } from "../lib/api.js" */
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
 * @property {string} [seat] the name under which the game's page keeps this seat's unsent orders
 * @property {string} [fault] why the link does not open
 * @property {number} [goneSince] when its game was found deleted, or its invitation closed
 */

/**
 * Sends any orders that wait on this device, and then sums up the game.
 * @param {Api} api with the link's secret
 * @param {Summary} before
 * @returns {Promise<Summary>}
 */
export async function summarise(api, before) {
  let state = await api.call("get", "/api/games/{id}");
  const seat = seatOf(state);
  if (countUnsent(api.game, seat).unsent) {
    await sendUnsent(api, seat);
    state = await api.call("get", "/api/games/{id}");
  }
  const skew = state.now - Date.now() / 1000;
  const mine = Object.keys(state.you?.powers ?? {});
  let powers = before.powers;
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
    // A lobby has no Results to read news in, and a newcomer, who has seen nothing, has none yet.
    hasNews: !state.lobby && state.log.seen > 0 && state.log.seen < state.log.events,
    seat,
    goneSince: state.invitation && !state.invitation.open ? (before.goneSince ?? Date.now()) : undefined,
  };
}

/**
 * Says what the player has to do. Orders that the server lacks outrank whatever it last said.
 * @param {Link} link
 * @param {Summary} summary
 */
export function presentTask({ game }, { seat, powers, task, isDue, isOver }) {
  const keptUnder = seat ?? powers[0]?.id;
  if (isOver || !keptUnder) return { task, isDue };
  const { unsent, notSaved } = countUnsent(game, keptUnder);
  if (unsent) return { task: "Some orders are not sent yet", isDue: true };
  if (notSaved) return { task: `${count(notSaved, "change")} to your orders did not count`, isDue: true };
  return { task, isDue };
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
