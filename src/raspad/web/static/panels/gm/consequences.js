// Puts the server's confirmation of a command to the GM.
import { h } from "../../lib/dom.js";
import { listed, moment } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */

/**
 * @param {Game} game
 * @param {string[]} powers
 */
export function named(game, powers) {
  return listed(powers.map((power) => game.power(power).name));
}

/**
 * @param {Game} game
 * @param {Schemas["ForecastRequest"]} body
 */
export async function confirmationOf(game, body) {
  return (await game.api.call("post", "/api/games/{id}/gm/forecast", { body })).confirmation;
}

/** @param {Schemas["Sentence"]} sentence */
function inLocalTime({ words, time }) {
  return time ? words.replace("{time}", moment(time)) : words;
}

/** @param {Schemas["Confirmation"]} confirmation */
export function paragraphs({ sentences }) {
  return sentences.map((each) => h(each.is_warning ? "p.warning" : "p", {}, inLocalTime(each)));
}

/**
 * Reduces a confirmation to what is compared. A time that is counted from now creeps, which is no change.
 * @param {Schemas["Confirmation"]} confirmation
 */
function gist({ title, sentences }) {
  return JSON.stringify([title, ...sentences].map(({ words }) => words));
}

/**
 * Asks the GM about a command. Players go on meanwhile, so it asks again if the answer would now cause something else.
 * @param {Game} game
 * @param {Schemas["ForecastRequest"]} command
 */
export async function isAgreed(game, command) {
  const address = location.search;
  let shown = await confirmationOf(game, command);
  let hasChanged = false;
  while (address === location.search) {
    const body = [
      hasChanged && h("p.warning", {}, "Things changed while you were reading, so nothing has been done yet."),
      paragraphs(shown),
    ];
    if (!(await game.prompts.ask({ title: inLocalTime(shown.title), yes: shown.yes, body }))) break;
    const latest = await confirmationOf(game, command);
    if (gist(latest) === gist(shown)) return true;
    shown = latest;
    hasChanged = true;
  }
  return false;
}
