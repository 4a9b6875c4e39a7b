// Pausing, and moving the present deadline.

import { endOfGrace } from "../../game/header.js";
import { h } from "../../lib/dom.js";
import { withLabel } from "../../lib/field_faults.js";
import { minutesIn } from "../../lib/settings_form.js";
import { button, form, withValue } from "../../lib/widgets.js";
import { count, moment, span } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Commands } from "./commands.js" */

const EXTENSION = "Extend by, hours";
const DEADLINE = "New deadline";
const HOURS_IN_A_YEAR = 8760;
const MS_IN_A_MINUTE = 60_000;

/**
 * @param {Game} game
 * @param {Commands} commands
 */
export function pauseButton(game, commands) {
  const { state, api } = game;
  const pause = () =>
    commands.run("pause", {
      title: "Pause the game?",
      yes: "Pause",
      says: () => [
        "The clock stops, and nothing is judged unless you ask. Players can still change their orders.",
        whatResumingGivesBack(game),
      ],
      send: () => api.call("post", "/api/games/{id}/gm/pause"),
    });
  const resume = () =>
    commands.run("pause", {
      title: "Resume the game?",
      yes: "Resume",
      forecast: { resume: true },
      says: (forecast) => [
        !forecast?.judging && deadlineWords(game, forecast?.deadline ?? null),
        state.orders_locked && "The orders stay locked until you reopen them.",
      ],
      send: () => api.call("post", "/api/games/{id}/gm/resume"),
    });
  return state.paused ? button("Resume", resume) : button("Pause", pause);
}

/** @param {Game} game */
function whatResumingGivesBack({ state, now }) {
  if (state.deadline === null) return false;
  if (state.deadline <= now) return "The deadline has passed. On resuming, the grace now left is given back.";
  if (!state.settings.schedule) return "On resuming, the time now left is given back.";
  return "The deadline stays, unless the pause takes over a quarter of the time now left. Then it moves to leave that time.";
}

/**
 * Says when a running phase closes: at its deadline or, once that has passed, at the end of the grace.
 * @param {Game} game
 * @param {number | null} deadline
 */
function deadlineWords({ state, now }, deadline) {
  if (deadline === null) return "This phase has no deadline.";
  if (deadline > now) return `The deadline is ${moment(deadline)}.`;
  const closing = endOfGrace(state, deadline);
  return `The deadline has passed.${closing > now ? ` Late players have grace until ${moment(closing)}.` : ""}`;
}

/** @param {number} minutes */
function hoursAndMinutes(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), Math.round((minutes % 60) * 100) / 100];
  return [hours > 0 && count(hours, "hour"), rest > 0 && count(rest, "minute")].filter(Boolean).join(" ");
}

/** @param {Game} game */
function clockWords(game) {
  const { paused, deadline, time_left, deadline_on_resuming } = game.state;
  if (!paused) return deadlineWords(game, deadline);
  if (time_left === null || deadline_on_resuming === null) return "Paused. This phase has no deadline.";
  if (time_left <= 0) return `Paused, ${span(-time_left)} into the grace.`;
  return `Paused with ${span(time_left)} left. If you resume now, the deadline is ${moment(deadline_on_resuming)}.`;
}

/**
 * Formats a time for a `datetime-local` field.
 * @param {number} seconds since 1970
 */
function localTime(seconds) {
  const time = new Date(seconds * 1000);
  return new Date(time.getTime() - time.getTimezoneOffset() * MS_IN_A_MINUTE).toISOString().slice(0, 16);
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @returns {() => PanelView}
 */
export function clockPart(game, commands) {
  const typed = game.store.part("gm/clock", { hours: "24", time: /** @type {string | null} */ (null) });

  function shownTime() {
    const deadline = game.state.deadline_on_resuming ?? game.state.deadline;
    return typed.value.time ?? (deadline === null ? "" : localTime(deadline));
  }

  function extend() {
    const body = { phase: game.state.phase, minutes: minutesIn(typed.value.hours) };
    if (!(body.minutes > 0 && body.minutes <= HOURS_IN_A_YEAR * 60)) {
      return commands.refuse("extend", `${EXTENSION}: give a number above 0, and at most ${HOURS_IN_A_YEAR}`);
    }
    return commands.run("extend", {
      title: `Extend by ${hoursAndMinutes(body.minutes)}?`,
      yes: "Extend",
      forecast: { extend: body },
      says: () => [],
      send: () => game.api.call("post", "/api/games/{id}/gm/extend", { body }),
      done: "The deadline is extended",
    });
  }

  /** @param {number | null} deadline */
  function setDeadline(deadline) {
    if (Number.isNaN(deadline)) return commands.refuse("deadline", `${DEADLINE}: give a day and a time`);
    const body = { phase: game.state.phase, deadline };
    return commands.run("deadline", {
      title: deadline === null ? "Remove this deadline?" : "Move the deadline?",
      yes: deadline === null ? "Remove it" : "Move it",
      forecast: { deadline: body },
      says: (forecast) => [!forecast?.moves_deadline && "That is the deadline already."],
      send: async () => {
        await game.api.call("put", "/api/games/{id}/gm/deadline", { body });
        typed.set({ time: null });
      },
      done: deadline === null ? "The deadline is removed" : "The deadline is set",
      inFormWords: (error) => withLabel(error, "deadline.deadline", DEADLINE),
    });
  }

  function extendForm() {
    const oninput = withValue((hours) => typed.set({ hours }));
    const field = h("input", { inputmode: "decimal", autocomplete: "off", value: typed.value.hours, oninput });
    return form(extend, { class: "gm-line" }, h("label", {}, EXTENSION, field), h("button", {}, "Extend"));
  }

  function deadlineForm() {
    const oninput = withValue((time) => typed.set({ time }));
    return form(
      () => setDeadline(new Date(shownTime()).getTime() / 1000),
      { class: "gm-line", novalidate: true },
      h("label", {}, DEADLINE, h("input", { type: "datetime-local", value: shownTime(), oninput })),
      h("button", {}, "Set"),
    );
  }

  return () => {
    const hasDeadline = game.state.deadline !== null;
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
    const content = [
      h("p", {}, clockWords(game)),
      pauseButton(game, commands),
      commands.fault("pause"),
      h("h2", {}, "This phase’s deadline"),
      hasDeadline && extendForm(),
      commands.fault("extend"),
      deadlineForm(),
      commands.fault("deadline"),
      h("p.hint", {}, `In your own time zone, ${zone}. Later deadlines keep to the settings.`),
      hasDeadline && button("Remove the deadline", () => setDeadline(null)),
    ];
    return { content };
  };
}
