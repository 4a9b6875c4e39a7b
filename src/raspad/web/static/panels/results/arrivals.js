// What the page does when something happens while it is open.
import { asRefusal } from "../../lib/api.js";

/** @import { Game, Known } from "../../game/game.js" */
/** @import { News } from "./news.js" */

const MOST_SAID = 2; // events at one time; the tab counts them all

/**
 * @param {Game} game
 * @param {News} news
 * @param {Known} before
 */
export async function hearOfEvents(game, news, before) {
  const after = before.state.log.events;
  if (game.state.log.events <= after || before.state.lobby) return;
  if (leaveOrders(game, before)) return;
  followGame(game, before);
  const events = await game.api.call("get", "/api/games/{id}/log", { query: { after } }).catch(asRefusal);
  if (!Array.isArray(events)) return;
  const said = events.filter((event) => news.isNews(event)).slice(-MOST_SAID);
  if (said.length) game.prompts.say(said.map((event) => event.text).join(" "));
}

/**
 * Leaves the orders of a turn that is over. Returns whether the page has moved.
 * @param {Game} game
 * @param {Known} before
 */
function leaveOrders(game, before) {
  const isTyping = document.activeElement?.matches("textarea, input[type=text], input:not([type])");
  if (game.address.place.panel !== "orders" || isTyping) return false;
  const hasEnded = Boolean(game.state.outcome) && !before.state.outcome;
  const judged = game.phases.at(before.phases.length);
  if (hasEnded) game.address.go({ panel: "results", part: "end" });
  else if (judged) game.address.go({ panel: "results", phase: judged.phase });
  return hasEnded || Boolean(judged);
}

/**
 * Takes an onlooker who is at the newest turn on to the next, or to the end. A player stays where they are reading.
 * @param {Game} game
 * @param {Known} before
 */
function followGame(game, before) {
  const { panel, phase, part } = game.address.place;
  const wasAtTheNewest = panel === "results" && !part && phase === before.phases.at(-1)?.phase;
  if (!wasAtTheNewest || game.mine.length > 0 || before.state.outcome) return;
  const newest = game.phases.at(-1)?.phase;
  if (game.state.outcome) game.address.go({ panel, part: "end" }, { replace: true });
  else if (newest !== phase) game.address.go({ panel, phase: newest }, { replace: true });
}
