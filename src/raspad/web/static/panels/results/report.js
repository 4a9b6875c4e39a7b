// A judged phase: the reader's own part first, then each power's, with the map that goes with them.
import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { badge } from "../../lib/widgets.js";
import { sentence } from "../../lib/words.js";
import { around, placeCard, rows, side } from "./happenings.js";

/** @import { Game } from "../../game/game.js" */
/** @import { MapView } from "../../game/stage.js" */
/** @import { Content } from "../../lib/dom.js" */
/** @import { Scene } from "../../types.js" */
/** @import { Happening, Select } from "./happenings.js" */
/**
 * @typedef {object} Reading
 * @property {Scene} scene a judged one
 * @property {string[]} powers whose part comes first
 * @property {Happening[]} [receipts] the reader's own secrets
 * @property {boolean} [votesOnly] list the votes, unit by unit, in place of each power's part
 * @property {string | null} [selected] the place that was tapped
 * @property {Select} select given nothing, when the reader lets go of it
 * @property {Content} [footer]
 */

/** @type {[Happening["kind"], string][]} */
const OWN_SECTIONS = [
  ["order", "orders"],
  ["vote", "votes"],
  ["choice", "ranked choices"],
  ["kick", "kicks"],
  ["change", "gains and losses"],
];

/**
 * Draws a phase's report.
 * The content must come last in its panel, since the tapped place's card sticks to the panel's foot.
 * @param {Game} game
 * @param {Reading} reading
 * @returns {{content: Content, map: MapView}}
 */
export function reportView(game, reading) {
  const { scene, powers, selected, select } = reading;
  const told = [...(scene.story?.open_votes ?? []), ...(reading.receipts ?? [])];
  const happenings = [...(scene.story?.happenings ?? []), ...told];
  const own = happenings.filter((happening) => powers.includes(happening.power));
  const others = happenings.filter((happening) => !powers.includes(happening.power));
  const found = selected ? around(happenings, selected) : null;
  const notes = scene.story?.notes.map((words) => h("p.note", {}, words));
  const content = h(
    "div.results",
    {},
    scene.story?.for_the_gm.map((words) => h("p.warning", {}, withTerms(`For the GM only: ${words}`))),
    reading.votesOnly
      ? voteParts(game, happenings, reading)
      : [powers.map((power) => ownPart(game, power, own, reading)), notes, othersParts(game, others, reading)],
    happenings.length === 0 && h("p.hint", {}, "Nothing happened."),
    reading.footer,
    h("div.place", { "aria-live": "polite" }, selected && found && placeCard(game, selected, found, select)),
  );
  const look = selected && found ? mapOfPlace(scene, selected, found) : mapOfPhase(scene, own);
  return { content, map: { scene, onTap: (place) => select(place), ...look } };
}

/**
 * @param {Game} game
 * @param {string} power
 * @param {Happening[]} own
 * @param {Reading} reading
 */
function ownPart(game, power, own, reading) {
  const isReaders = reading.powers.length === 1 && game.mine.includes(power);
  const whose = isReaders ? "Your" : `${game.power(power).name}’s`;
  return OWN_SECTIONS.map(([kind, noun]) => {
    const listed = own.filter((happening) => happening.power === power && happening.kind === kind);
    return listed.length > 0 && part(`${whose} ${noun}`, listed, reading);
  });
}

/**
 * @param {Game} game
 * @param {Happening[]} others
 * @param {Reading} reading
 */
function othersParts(game, others, reading) {
  const known = [...game.variant.players, ...game.variant.nuclear].map((power) => power.id);
  const sides = new Set([...known, ...others.map((happening) => happening.power)]);
  return [...sides].map((power) => {
    const listed = others.filter((happening) => happening.power === power);
    return listed.length > 0 && part(badge(side(game, power)), listed, reading);
  });
}

/**
 * @param {Game} game
 * @param {Happening[]} happenings
 * @param {Reading} reading
 */
function voteParts(game, happenings, { selected, select }) {
  const votes = happenings.filter((happening) => happening.kind === "vote");
  if (votes.length === 0) return h("p.hint", {}, "Nobody voted in this phase.");
  const whose = (/** @type {Happening} */ vote) => side(game, vote.power);
  return [...new Set(votes.map((vote) => vote.places[0]))].map((place) => {
    const listed = votes.filter((vote) => vote.places[0] === place);
    const heading = place ? `Votes for ${game.placeName(place)}` : "Other votes";
    return h("div.part", {}, h("h2", {}, heading), rows(listed, select, { selected: selected ?? undefined, whose }));
  });
}

/**
 * @param {Content} heading
 * @param {Happening[]} happenings
 * @param {Reading} reading
 */
function part(heading, happenings, { selected, select }) {
  const quiet = happenings.filter((happening) => happening.verdict === "quiet");
  const notable = happenings.filter((happening) => happening.verdict !== "quiet");
  return h(
    "div.part",
    {},
    h("h2", {}, heading),
    rows(notable, select, { selected: selected ?? undefined }),
    quiet.length > 0 && h("p.hint", {}, `Undisturbed: ${quiet.map((happening) => happening.what).join(", ")}`),
  );
}

/**
 * @param {Scene} scene
 * @param {Happening[]} own
 * @returns {Partial<MapView>}
 */
function mapOfPhase(scene, own) {
  const lit = own.flatMap((happening) => happening.places.slice(0, 1));
  const places = own.flatMap((happening) => happening.places);
  const showsFavor = Boolean(scene.story?.is_winter && scene.favor_svg);
  const key = `results of ${scene.phase}`;
  return {
    lit,
    caption: `${scene.title}: tap a unit to see why`,
    follow: showsFavor ? { key, places: [], map: "favor" } : { key, places, map: "board" },
  };
}

/**
 * @param {Scene} scene
 * @param {string} place
 * @param {ReturnType<typeof around>} found
 * @returns {Partial<MapView>}
 */
function mapOfPlace(scene, place, { here, involved }) {
  const named = here.flatMap((happening) => happening.places);
  const helpers = involved.flatMap((happening) => happening.places.slice(0, 1));
  const lit = [...named, ...helpers].filter((other) => other !== place);
  const [first] = [...here, ...involved];
  return {
    lit,
    chosen: [place],
    caption: first ? `${first.what}. ${sentence(first.why)}` : scene.title,
    follow: { key: `results of ${scene.phase} at ${place}`, places: [place, ...lit] },
  };
}
