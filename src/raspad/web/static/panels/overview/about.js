// This game's clock and rules in plain words, its legend, and the ways to follow it.
import { legendList } from "../../game/legend.js";
import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { button, waiting } from "../../lib/widgets.js";
import { moment, sentence } from "../../lib/words.js";
import { waysToLearn } from "../ways_to_learn.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas, State } from "../../types.js" */

/**
 * @param {Game} game
 * @returns {PanelView}
 */
export function about(game) {
  const { turn, settings, table, lobby, may_suggest } = game.state;
  const version = JSON.stringify([turn, settings, table.map((seat) => seat.held_by), Boolean(lobby), may_suggest]);
  const answer = game.answers.get(["about"], () => game.api.call("get", "/api/games/{id}/about"), version);
  const known = answer.value;
  return {
    size: "full",
    content: [
      h("h2.title", {}, game.variant.name),
      facts(game.state, known?.settings ?? {}, known?.house_rules ?? {}),
      h("h2", {}, "Learn"),
      waysToLearn(),
      h("h2", {}, "Follow the game"),
      ways(game),
      h("h2", {}, "Download"),
      downloads(game),
      h("h2", {}, "Legend"),
      known
        ? [legendList(known.legend), known.credits.split("\n").map((line) => h("p.hint", {}, line))]
        : waiting(answer),
    ],
  };
}

/**
 * @param {State} state
 * @param {Record<string, string>} settings in words, by heading
 * @param {Record<string, string>} houseRules
 */
function facts(state, settings, houseRules) {
  const rules = Object.entries(houseRules).map(([rule, value]) => `${sentence(rule.replaceAll("_", " "))}: ${value}.`);
  const all = [
    ["This turn", thisTurnWords(state)],
    ...Object.entries(settings),
    ["Names", state.names === "hidden" ? "Hidden until the game is over." : "Shown to everyone."],
    ["House rules", rules.join(" ")],
  ];
  const rows = all.map(([name, words]) => words && [h("dt", {}, name), h("dd", {}, withTerms(words))]);
  return h("dl.facts", {}, rows);
}

/** @param {State} state */
function thisTurnWords({ outcome, lobby, archived, paused, deadline, now }) {
  if (outcome || lobby) return "";
  if (archived) return "The game is archived, and its clock has stopped.";
  if (paused) return "The clock is paused.";
  if (!deadline) return "No deadline.";
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  return `${deadline > now ? "Due" : "Was due"} ${moment(deadline)}, your time (${zone}).`;
}

/** @param {Game} game */
function ways({ api, address, prompts, state }) {
  return h(
    "div.ways",
    {},
    !state.lobby && h("a", { href: api.address("/games/{id}/replay", {}) }, "Replay"),
    !state.lobby && button("Log", () => address.go({ panel: "results", part: "log" })),
    h("a", { href: picture(api, "board"), target: "_blank" }, "Map with legend"),
    button("Copy spectators' link", () => prompts.copy(location.origin + location.pathname)),
  );
}

/** @param {Game} game */
function downloads({ api, state, variant }) {
  const now = `${state.name} ${state.phase}`;
  const replay = api.address("/games/{id}/replay", {});
  return h(
    "div.ways.downloads",
    {},
    h("a", { href: picture(api, "board"), download: `${now}.svg` }, "The board"),
    variant.favor && h("a", { href: picture(api, "favor"), download: `${now} Favor.svg` }, "The Favor Map"),
    !state.lobby && h("a", { href: replay, download: `${state.name}.html` }, "The replay"),
  );
}

/**
 * @param {Game["api"]} api
 * @param {"board" | "favor"} map
 */
function picture(api, map) {
  return api.address("/api/games/{id}/phases/now/{map}.svg", { path: { map } });
}
