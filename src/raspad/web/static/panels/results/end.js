// The end of a game: who won or drew, and how it came to that.
import { h } from "../../lib/dom.js";
import { badge, button, waiting } from "../../lib/widgets.js";
import { sentence } from "../../lib/words.js";
import { chart, chartTable } from "./chart.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Part } from "../../lib/store.js" */
/** @import { Schemas } from "../../types.js" */

/**
 * @param {Game} game
 * @param {Part<{showsTable: boolean}>} ending
 * @returns {PanelView}
 */
export function endView(game, ending) {
  const { state, address } = game;
  const answer = game.answers.get(["years"], () => game.api.call("get", "/api/games/{id}/years"), state.turn);
  const last = game.phases.at(-1);
  const content = h(
    "div.ending",
    {},
    h("h2.title", {}, state.outcome?.winner ? state.outcome.words : "The game is a draw."),
    h(
      "ul.victors",
      {},
      victors(game).map((power) => victor(game, power)),
    ),
    h(
      "div.row",
      {},
      h("a.replay", { href: `/games/${state.id}/replay` }, "Watch the replay"),
      last && button("The last turn", () => address.go({ panel: "results", phase: last.phase })),
      button("The log", () => address.go({ panel: "results", part: "log" })),
    ),
    answer.value ? scores(game, answer.value, ending) : waiting(answer),
    game.variant.dp && last && votes(game),
  );
  return { content, size: "full" };
}

/** @param {Game} game */
function victors({ state: { outcome } }) {
  return outcome?.winner ? [outcome.winner, ...(outcome.allies ?? [])] : (outcome?.draw ?? []);
}

/**
 * @param {Game} game
 * @param {string} power
 */
function victor(game, power) {
  const seat = game.state.table.find(({ powers }) => powers.includes(power));
  const holder = game.mine.includes(power) ? "you" : seat?.name;
  const player = [holder, seat?.by_program && "played by a program"].filter(Boolean).join(" · ");
  return h("li", {}, badge(game.power(power)), player && h("span.hint", {}, ` ${player}`));
}

/**
 * @param {Game} game
 * @param {Schemas["YearsReply"]} reply
 * @param {Part<{showsTable: boolean}>} ending
 */
function scores(game, reply, ending) {
  if (reply.years.length === 0) return null;
  const { showsTable } = ending.value;
  const points = [
    { label: "Start", vp: reply.opening },
    ...reply.years.map(({ year, vp }) => ({ label: `${year}`, vp })),
  ];
  const title = `${sentence(reply.measure)} over the years`;
  const figures = { title, points, powers: game.variant.players, goal: game.variant.victory, bold: victors(game) };
  return [
    h("h2", {}, title),
    chart(figures),
    button("As a table", () => ending.set({ showsTable: !showsTable }), { "aria-pressed": showsTable }),
    showsTable && chartTable(figures),
  ];
}

/** @param {Game} game */
function votes(game) {
  const heading = h("h2", {}, "The votes");
  if (!game.state.revealed) return [heading, h("p.hint", {}, "They stay secret unless the GM reveals them.")];
  const turns = game.phases.filter(({ takes_votes }) => takes_votes);
  const open = (/** @type {string} */ phase) => game.address.go({ panel: "results", phase, part: "votes" });
  return [
    heading,
    h("p.hint", {}, "Every vote is revealed."),
    h(
      "div.row",
      {},
      turns.map(({ phase, title }) => button(title, () => open(phase))),
    ),
  ];
}
