// The public log, in its own words.
import { h } from "../../lib/dom.js";
import { button, waiting } from "../../lib/widgets.js";
import { moment } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { LogEvent } from "./news.js" */

/**
 * @param {Game} game
 * @returns {PanelView}
 */
export function logView(game) {
  const load = () => game.api.call("get", "/api/games/{id}/log");
  const answer = game.answers.get(["log"], load, game.state.log.events);
  const content = [
    h(
      "div.row.topline",
      {},
      h("h2.title.grow", {}, "The log"),
      button("Back to results", () => game.address.go({ panel: "results" })),
    ),
    answer.value ? eventList(game, [...answer.value].reverse()) : waiting(answer),
  ];
  return { content, size: "full" };
}

/**
 * @param {Game} game
 * @param {LogEvent[]} events
 */
export function eventList(game, events) {
  const items = events.map((event) => {
    const words = [h("span", {}, event.text, deadlineWords(event)), " ", h("span.hint", {}, moment(event.at))];
    const hasResults = event.kind === "judged" && game.phases.some(({ phase }) => phase === event.phase);
    const open = () => game.address.go({ panel: "results", phase: event.phase });
    return h("li", { key: event.id }, hasResults ? button(words, open, { class: "event" }) : h("div.event", {}, words));
  });
  return h("ul.events", {}, items);
}

/** @param {LogEvent} event */
function deadlineWords({ kind, deadline }) {
  const hasMovedIt = kind === "deadline" || kind === "resumed";
  return hasMovedIt && deadline ? ` Deadline: ${moment(deadline)}.` : "";
}
