// Who is ahead, and who plays whom. A tap on a power shows it on the map.
import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { badge } from "../../lib/widgets.js";
import { count } from "../../lib/words.js";
import { ownProgram } from "../own_program.js";
import { waysToLearn } from "../ways_to_learn.js";
import { drawVote } from "./draw_vote.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { MapView } from "../../game/stage.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["Standing"]} Standing */

/**
 * @param {Game} game
 * @param {import("../../lib/dom.js").Content} leaving
 * @returns {PanelView}
 */
export function standings(game, leaving) {
  const { outcome } = game.state;
  const chosen = game.scene.standings.find((row) => row.power === game.address.place.power);
  const rows = game.scene.standings.map((row) => powerRow(game, row, row === chosen));
  return {
    content: [
      outcome && h("p.lead", {}, outcome.words),
      h("table.standings", { "aria-label": "Standings" }, head(game), h("tbody", {}, rows)),
      ownProgram(game),
      glossary(game),
      waysToLearn(),
      drawVote(game),
      leaving,
    ],
    map: chosen && mapOf(game, chosen),
    onEscape: () => choose(game, undefined),
  };
}

/** @param {Game} game */
function favorGivers({ variant }) {
  return variant.favor ? variant.nuclear : [];
}

/** @param {Game} game */
function head(game) {
  const { dp, favor, victory } = game.variant;
  const givers = favorGivers(game);
  const column = (/** @type {string} */ words) => h("th", { scope: "col", rowspan: favor && 2 }, words);
  const favorColumns = givers.map((giver) => h("th.favor", { scope: "col" }, giver.name));
  return h(
    "thead",
    {},
    h(
      "tr",
      {},
      column("Power"),
      column(`VP of ${victory}`),
      column("Units"),
      dp && column("DP"),
      favor && h("th.favors", { scope: "colgroup", colspan: givers.length }, "Favor with"),
    ),
    favor && h("tr", {}, favorColumns),
  );
}

/**
 * @param {Game} game
 * @param {Standing} row
 * @param {boolean} isChosen
 */
function powerRow(game, row, isChosen) {
  const { dp, victory } = game.variant;
  const power = game.power(row.power);
  const label = [badge(power), " ", h("span.hint", {}, playerWords(game, row.power))];
  const share = Math.min(1, row.vp / victory);
  const bar = h("span.progress", { style: `--share: ${share}` });
  return h(
    "tr",
    {
      key: row.power,
      class: [row.exile && "out", isChosen && "chosen"].filter(Boolean).join(" "),
      onclick: () => choose(game, isChosen ? undefined : row.power), // the button's clicks rise to here
    },
    h("th", { scope: "row" }, h("button", { type: "button", "aria-pressed": isChosen }, label)),
    h("td.vp", {}, row.exile ? "out" : [h("b", {}, row.vp), bar]),
    h("td", {}, row.units),
    dp && h("td", {}, row.dp),
    favorGivers(game).map((giver) => favorCell(row.favor[giver.slice])),
  );
}

/** @param {number} favor */
function favorCell(favor) {
  return h("td.favor", { class: favor === 0 && "bad" }, favor);
}

/**
 * @param {Game} game
 * @param {string} power
 */
function playerWords(game, power) {
  const seat = game.state.table.find((each) => each.powers.includes(power));
  if (!seat) return "";
  const holder = { person: seat.name, bot: "bot", nobody: "no player" }[seat.held_by];
  return [game.mine.includes(power) ? "you" : holder, ...seat.remarks].filter(Boolean).join(" · ");
}

/** @param {Game} game */
function glossary({ variant }) {
  const meanings = [
    ["VP", `Victory points. It takes ${variant.victory} to win.`],
    variant.dp && ["DP", "Diplomacy Points, spent in secret votes on what the neutral units do."],
    variant.favor && ["Favor", "Good will with a nuclear power. It comes from your embassies on the Favor Map."],
  ];
  const lines = meanings.map(
    (entry) => entry && h("p", {}, h("b", {}, withTerms(entry[0])), ": ", withTerms(entry[1])),
  );
  return h("div.hint.glossary", {}, lines);
}

/**
 * @param {Game} game
 * @param {string | undefined} power
 */
function choose(game, power) {
  game.address.go({ panel: "overview", power }, { replace: true });
}

/**
 * @param {Game} game
 * @param {Standing} row
 * @returns {MapView}
 */
function mapOf(game, { power, units, centers }) {
  const { scene } = game;
  const { position } = scene;
  const onBoard = [...(position.centers[power] ?? []), ...(position.units[power] ?? []).map(provinceOf)];
  return {
    scene,
    lit: [...onBoard, ...(position.embassies[power] ?? [])],
    caption: `${game.power(power).name}: ${count(units, "unit")}, ${count(centers, "centre")}`,
    follow: { key: `standings ${power}`, places: onBoard, map: "board" },
  };
}

/** @param {string} unit as a position lists it: `A War`, or `F StP/sc` */
function provinceOf(unit) {
  const [, location] = unit.split(" ");
  return location.split("/")[0];
}
