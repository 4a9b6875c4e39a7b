// The Break section: asking for a break, seeing who has agreed, and ending one early.
import { ownSeat, requestWords, seatNames, wishFor } from "../../game/breaks.js";
import { h } from "../../lib/dom.js";
import { button, form, withValue } from "../../lib/widgets.js";
import { moment, ownZone, timeIn } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["BreaksReply"]} Breaks */

/**
 * Whether the reader has a say in a break, and there is a clock for it to stop.
 * @param {Game} game
 */
export function offersBreak(game) {
  const { deadline, pause, breaks } = game.state;
  const isOfUse = deadline !== null || pause?.reason === "break" || Boolean(breaks?.requests.length);
  return isOfUse && ownSeat(game) !== undefined;
}

/**
 * @param {Game} game
 * @returns {() => PanelView}
 */
export function createBreak(game) {
  const typed = game.store.part("overview/break", { time: "" });

  async function ask() {
    const until = timeIn(typed.value.time);
    if (Number.isNaN(until)) return game.prompts.say("give a day and a time for the break to end", { isFault: true });
    await wishFor(game, until);
    typed.set({ time: "" });
  }

  /** @param {Breaks} breaks */
  function askForm({ deciders }) {
    const oninput = withValue((time) => typed.set({ time }));
    const field = h("input", { type: "datetime-local", value: typed.value.time, oninput });
    const rule =
      deciders.length > 1
        ? "It starts when everyone present agrees, or the GM does. If dates differ, it lasts until the earliest."
        : "Nobody else has to agree.";
    return [
      form(ask, { class: "gm-line", novalidate: true }, h("label", {}, "A break until", field), h("button", {}, "Ask")),
      h("p.hint", {}, `In your own time zone, ${ownZone().replaceAll("_", " ")}. ${rule}`),
      h("p.hint", {}, "The clock stops, and starts again by itself. You can still send orders and press."),
    ];
  }

  return () => {
    const { breaks } = game.state;
    const seat = ownSeat(game);
    if (!breaks || seat === undefined) return { content: null };
    const requests = breaks.requests.map((request) => requestRow(game, request, seat));
    return { content: [presentBreak(game, breaks, seat), requests, askForm(breaks)] };
  };
}

/**
 * @param {Game} game
 * @param {Breaks} breaks
 * @param {string} seat
 */
function presentBreak(game, { play_on, requests }, seat) {
  const { pause } = game.state;
  if (pause?.reason !== "break" || pause.until === null) return null;
  const { until } = pause;
  const ready = play_on.length > 0 ? ` Ready: ${seatNames(game, play_on)}.` : "";
  const action = play_on.includes(seat)
    ? button("Keep the break", () => wishFor(game, until))
    : button("Ready to go on", () => wishFor(game, null));
  return h(
    "div.row",
    {},
    h(
      "p.grow",
      {},
      `The break ends on ${moment(until)}.`,
      h("span.hint.under", {}, `It ends sooner if everyone is ready.${ready}`),
    ),
    !requests.some((request) => request.seats.includes(seat)) && action,
  );
}

/**
 * @param {Game} game
 * @param {Schemas["BreakRequestReply"]} request
 * @param {string} seat
 */
function requestRow(game, request, seat) {
  const { awaited } = request;
  const progress = awaited.length > 0 ? `Not agreed: ${seatNames(game, awaited)}.` : "It starts when the game resumes.";
  return h(
    "div.row",
    { key: String(request.until) },
    h("p.grow", {}, requestWords(game, request), h("span.hint.under", {}, progress)),
    request.seats.includes(seat) && button("Withdraw", () => wishFor(game, null)),
    awaited.includes(seat) && button("Agree", () => wishFor(game, request.until)),
  );
}
