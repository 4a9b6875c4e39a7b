// The secret vote for a draw.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";

/** @import { Game } from "../../game/game.js" */

const CONFIRMATION = {
  title: "Vote for a draw?",
  body: "If every surviving player votes for it, the game ends at once. Until then you can take your vote back.",
  yes: "Vote for a draw",
};

const LONE_CONFIRMATION = {
  title: "End the game in a draw?",
  body: "You are the only person still playing, so your vote ends the game. Every surviving power shares the draw.",
  yes: "End the game",
};

/**
 * Whether no other person has a say in a draw.
 * @param {Game} game
 */
function isOnlyVoter({ scene, state, mine }) {
  const rivals = scene.standings.filter(({ power, exile }) => !exile && !mine.includes(power));
  const people = state.table.filter((seat) => seat.held_by === "person").flatMap((seat) => seat.powers);
  return !rivals.some(({ power }) => people.includes(power));
}

/** @param {Game} game */
export function drawVote(game) {
  const { you, outcome, archived } = game.state;
  const survives = game.scene.standings.some((row) => game.mine.includes(row.power) && !row.exile);
  if (!you || !survives || outcome || archived) return null;
  const hint = isOnlyVoter(game)
    ? "Bots do not vote, so your vote ends the game."
    : "Other players cannot see your vote. Bots do not vote.";
  return [
    h("h2", {}, "Draw"),
    h(
      "div.row",
      {},
      h(
        "p.grow",
        { role: "status" },
        you.draw ? h("b", {}, "You are voting for a draw.") : "You are playing on.",
        h("span.hint.under", {}, hint),
      ),
      button(you.draw ? "Take my vote back" : "Vote for a draw", () => vote(game, !you.draw)),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {boolean} draw
 */
async function vote(game, draw) {
  if (draw && !(await game.prompts.ask(isOnlyVoter(game) ? LONE_CONFIRMATION : CONFIRMATION))) return;
  await game.api.call("put", "/api/games/{id}/draw", { body: { draw } });
  await game.refresh();
}
