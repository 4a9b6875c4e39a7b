// Ending the game by agreement: the secret vote for a draw or a concession, and the public proposals.
import { h } from "../../lib/dom.js";
import { button, select, waiting } from "../../lib/widgets.js";
import { moment } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["EndingReply"]} Ending */
/** @typedef {Schemas["EndingsReply"]} Endings */

/** The ending that the reader of each game has picked from the list: a power, or "" for a draw. */
const picked = /** @type {WeakMap<Game, string>} */ (new WeakMap());

/** @param {Ending} ending */
const keyOf = (ending) => ending.concede_to ?? "";

/** @param {Game} game */
export function drawVote(game) {
  const { you, outcome, archived, turn, log } = game.state;
  const survives = game.scene.standings.some((row) => game.mine.includes(row.power) && !row.exile);
  if (!you || !survives || outcome || archived) return null;
  const load = () => game.api.call("get", "/api/games/{id}/endings");
  const answer = game.answers.get(["endings"], load, `${turn} ${log.events}`);
  const voted = you.draw ? "" : you.concedes_to;
  return [h("h2", {}, "Ending the game"), answer.value ? ballot(game, answer.value, voted) : waiting(answer)];
}

/**
 * @param {Game} game
 * @param {Endings} table
 * @param {string | null} voted the key of the ending that the reader is voting for
 */
function ballot(game, table, voted) {
  const { endings } = table;
  const find = (/** @type {string | null | undefined} */ key) => endings.find((ending) => keyOf(ending) === key);
  const proposed = endings.filter((ending) => ending.proposal);
  const shown = find(voted ?? picked.get(game)) ?? proposed[0] ?? endings[0];
  const votedWords = find(voted)?.words ?? "a concession to a power that is out of the game";
  const status = voted === null ? "You are playing on." : h("b", {}, `You are voting for ${votedWords}.`);
  const mayPropose = table.may_propose && !shown.proposal && !shown.refusal;
  return h(
    "div.ballot",
    {},
    proposed.map((ending) => h("p.card", { key: keyOf(ending) }, ending.proposal)),
    h("p", { key: "status", role: "status" }, status, h("span.hint.under", {}, table.who_votes)),
    voted === null && h("div.row", { key: "choice" }, choice(game, endings, shown)),
    obstacle(game, shown),
    h(
      "div.row",
      { key: "actions" },
      voted === null
        ? button(voteLabel(shown), () => vote(game, shown), { key: "vote", disabled: Boolean(shown.refusal) })
        : button("Take my vote back", () => send(game, { draw: false }), { key: "vote" }),
      voted === keyOf(shown) &&
        endsAtOnce(game, table, shown) &&
        button("End the game", () => vote(game, shown), { key: "end" }),
      mayPropose && button("Propose it to the table", () => propose(game, shown), { key: "propose" }),
    ),
    table.bots && h("p.hint", { key: "bots" }, table.bots),
  );
}

/**
 * @param {Game} game
 * @param {Ending[]} endings
 * @param {Ending} shown
 */
function choice(game, endings, shown) {
  const label = (/** @type {Ending} */ { concede_to }) =>
    concede_to ? `Concede to ${game.power(concede_to).name}` : "A draw";
  const options = endings.map((ending) => /** @type {[string, string]} */ ([keyOf(ending), label(ending)]));
  return select("Ending", options, keyOf(shown), (key) => {
    picked.set(game, key);
    game.store.changed();
  });
}

/** @param {Ending} ending */
function voteLabel({ concede_to }) {
  return concede_to ? "Vote to concede" : "Vote for a draw";
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
function obstacle(game, ending) {
  const until = ending.not_before && ` It cannot end the game before ${moment(ending.not_before)}.`;
  const words = ending.refusal ?? (mustWait(game, ending) && `${ending.warning}${until ?? ""}`);
  return words && h("p.warning", { key: "obstacle" }, words);
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
function mustWait(game, { warning, not_before }) {
  return Boolean(warning) && (not_before === null || game.now < not_before);
}

/**
 * Whether the reader's vote alone would end the game now.
 * @param {Game} game
 * @param {Endings} table
 * @param {Ending} ending
 */
function endsAtOnce(game, { voters }, ending) {
  return voters.length === 1 && game.mine.includes(voters[0]) && !ending.refusal && !mustWait(game, ending);
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
async function vote(game, ending) {
  // A wait may have run out since the list was loaded, and then this vote ends the game.
  const { endings } = await game.api.call("get", "/api/games/{id}/endings");
  const { before_voting } = endings.find((each) => keyOf(each) === keyOf(ending)) ?? ending;
  if (!(await game.prompts.ask(before_voting))) return;
  await send(game, ending.concede_to ? { concede_to: ending.concede_to } : { draw: true });
}

/**
 * @param {Game} game
 * @param {Schemas["EndingVoteRequest"]} body
 */
async function send(game, body) {
  await game.api.call("put", "/api/games/{id}/draw", { body });
  await game.refresh();
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
async function propose(game, { before_proposing, concede_to }) {
  if (!(await game.prompts.ask(before_proposing))) return;
  await game.api.call("post", "/api/games/{id}/endings", { body: { concede_to } });
  await game.refresh();
}
