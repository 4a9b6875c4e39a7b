// Pausing, and moving the present deadline.

import { h } from "../../lib/dom.js";
import { withLabel } from "../../lib/field_faults.js";
import { minutesIn } from "../../lib/settings_form.js";
import { button, form, withValue } from "../../lib/widgets.js";
import { moment, span } from "../../lib/words.js";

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
export function pauseButton({ state, api }, commands) {
  const pause = () =>
    commands.run("pause", {
      title: "Pause the game?",
      yes: "Pause",
      says: () => [
        "The clock stops, and nothing is judged unless you ask. Players can still change their orders.",
        state.settings.schedule
          ? "The deadline stays, unless the pause takes over a quarter of the time now left. Then it moves to leave that time."
          : state.deadline !== null && "On resuming, the time now left is given back.",
      ],
      send: () => api.call("post", "/api/games/{id}/gm/pause"),
    });
  const resume = () =>
    commands.run("pause", {
      title: "Resume the game?",
      yes: "Resume",
      forecast: { resume: true },
      says: (forecast) => [
        !forecast?.judging &&
          (forecast?.deadline ? `The deadline is ${moment(forecast.deadline)}.` : "It has no deadline."),
        state.orders_locked && "The orders stay locked until you reopen them.",
      ],
      send: () => api.call("post", "/api/games/{id}/gm/resume"),
    });
  return state.paused ? button("Resume", resume) : button("Pause", pause);
}

/** @param {Game} game */
function clockWords({ state }) {
  const { paused, deadline, time_left, deadline_on_resuming } = state;
  if (!paused) return deadline === null ? "This phase has no deadline." : `The deadline is ${moment(deadline)}.`;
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
      title: `Extend by ${span(body.minutes * 60)}?`,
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
