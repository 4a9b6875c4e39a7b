// Pausing, and moving the present deadline.

import { endOfGrace } from "../../game/header.js";
import { h } from "../../lib/dom.js";
import { withLabel } from "../../lib/field_faults.js";
import { minutesIn } from "../../lib/settings_form.js";
import { button, form, withValue } from "../../lib/widgets.js";
import { localTime, moment, ownZone, span, timeIn } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Commands } from "./commands.js" */

const EXTENSION = "Extend by, hours";
const DEADLINE = "New deadline";
const PAUSE_END = "Pause until";
const HOURS_IN_A_YEAR = 8760;

/**
 * @param {Game} game
 * @param {Commands} commands
 */
export function pauseButton(game, commands) {
  const { state, api } = game;
  const pause = () =>
    commands.run("pause", {
      forecast: { pause: {} },
      send: () => api.call("post", "/api/games/{id}/gm/pause"),
    });
  const resume = () =>
    commands.run("pause", {
      forecast: { resume: true },
      send: () => api.call("post", "/api/games/{id}/gm/resume"),
    });
  return state.paused ? button("Resume", resume) : button("Pause", pause);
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

/** @param {Game} game */
function clockWords(game) {
  const { paused, deadline, time_left, deadline_on_resuming } = game.state;
  if (!paused) return deadlineWords(game, deadline);
  if (time_left === null || deadline_on_resuming === null) return "Paused. This phase has no deadline.";
  if (time_left <= 0) return `Paused, ${span(-time_left)} into the grace.`;
  return `Paused with ${span(time_left)} left. If you resume now, the deadline is ${moment(deadline_on_resuming)}.`;
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @returns {() => PanelView}
 */
export function clockPart(game, commands) {
  const typed = game.store.part("gm/clock", { hours: "24", pauseEnd: "", time: /** @type {string | null} */ (null) });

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
      forecast: { extend: body },
      send: () => game.api.call("post", "/api/games/{id}/gm/extend", { body }),
      done: "The deadline is extended",
    });
  }

  /** @param {number | null} deadline */
  function setDeadline(deadline) {
    if (Number.isNaN(deadline)) return commands.refuse("deadline", `${DEADLINE}: give a day and a time`);
    const body = { phase: game.state.phase, deadline };
    return commands.run("deadline", {
      forecast: { deadline: body },
      send: async () => {
        await game.api.call("put", "/api/games/{id}/gm/deadline", { body });
        typed.set({ time: null });
      },
      done: deadline === null ? "The deadline is removed" : "The deadline is set",
      inFormWords: (error) => withLabel(error, "deadline.deadline", DEADLINE),
    });
  }

  /** @param {number | null} until */
  function pauseUntil(until) {
    if (Number.isNaN(until)) return commands.refuse("pause", `${PAUSE_END}: give a day and a time`);
    return commands.run("pause", {
      forecast: { pause: { until } },
      send: async () => {
        await game.api.call("post", "/api/games/{id}/gm/pause", { body: { until } });
        typed.set({ pauseEnd: "" });
      },
    });
  }

  function pauseForm() {
    const oninput = withValue((pauseEnd) => typed.set({ pauseEnd }));
    return form(
      () => pauseUntil(timeIn(typed.value.pauseEnd)),
      { class: "gm-line", novalidate: true },
      h("label", {}, PAUSE_END, h("input", { type: "datetime-local", value: typed.value.pauseEnd, oninput })),
      h("button", {}, "Pause until then"),
    );
  }

  function extendForm() {
    const oninput = withValue((hours) => typed.set({ hours }));
    const field = h("input", { inputmode: "decimal", autocomplete: "off", value: typed.value.hours, oninput });
    return form(extend, { class: "gm-line" }, h("label", {}, EXTENSION, field), h("button", {}, "Extend"));
  }

  function deadlineForm() {
    const oninput = withValue((time) => typed.set({ time }));
    return form(
      () => setDeadline(timeIn(shownTime())),
      { class: "gm-line", novalidate: true },
      h("label", {}, DEADLINE, h("input", { type: "datetime-local", value: shownTime(), oninput })),
      h("button", {}, "Set"),
    );
  }

  return () => {
    const hasDeadline = game.state.deadline !== null;
    const hasEnd = Boolean(game.state.pause?.until);
    const zone = ownZone().replaceAll("_", " ");
    const content = [
      h("p", {}, clockWords(game)),
      h("div.row", {}, pauseButton(game, commands), hasEnd && button("Stay paused", () => pauseUntil(null))),
      pauseForm(),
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
