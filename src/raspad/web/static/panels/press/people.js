// Who is in a conversation, and what it is called.
import { h } from "../../lib/dom.js";
import { listed } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */

export const PUBLIC = "public";
export const NOTES = "notes";

/** @param {Game} game */
function referee(game) {
  return game.variant.players.some((power) => power.id === "GM") ? "@GM" : "GM";
}

/**
 * Returns the reader's name in the press. A spectator has none.
 * @param {Game} game
 */
export function me(game) {
  if (game.state.role === "gm") return referee(game);
  return game.variant.sides.find((side) => side.includes(game.mine[0]))?.[0];
}

/**
 * Lists those whom the reader can write to.
 * @param {Game} game
 */
export function correspondents(game) {
  const reader = me(game);
  if (!reader) return [];
  return [...game.variant.sides.map((side) => side[0]), referee(game)].filter((id) => id !== reader);
}

/**
 * Returns the key of the reader's conversation with these.
 * @param {Game} game
 * @param {string[]} others
 */
export function keyWith(game, others) {
  return [me(game), ...others].sort().join(",");
}

/**
 * @param {Game} game
 * @param {string} key
 */
function othersIn(game, key) {
  if (key === PUBLIC || key === NOTES) return [];
  return key.split(",").filter((id) => id !== me(game));
}

/**
 * @param {Game} game
 * @param {string} key
 */
export function isWithBot(game, key) {
  const others = othersIn(game, key);
  return others.length === 1 && game.bots.includes(others[0]);
}

/**
 * Lists the powers that those in a conversation could make a front against, the leader first.
 * @param {Game} game
 * @param {string} key
 */
export function outsiders(game, key) {
  const inside = [...game.mine, ...othersIn(game, key)];
  const standing = game.scene.standings.filter(({ power, exile }) => !exile && !inside.includes(power));
  return standing.toSorted((one, other) => other.vp - one.vp);
}

/**
 * Whether a conversation is the reader's. A shared address may name somebody else's.
 * @param {Game} game
 * @param {string} key
 */
export function isReaders(game, key) {
  if (key === PUBLIC) return true;
  if (!me(game)) return false;
  if (key === NOTES) return true;
  const known = [...game.variant.players.map((power) => power.id), referee(game)];
  const others = known.filter((id) => othersIn(game, key).includes(id));
  return others.length > 0 && keyWith(game, others) === key;
}

/**
 * Lists a conversation's recipients, as the API takes them.
 * @param {Game} game
 * @param {string} key
 */
export function recipients(game, key) {
  if (key === PUBLIC) return null;
  return key === NOTES ? [me(game) ?? ""] : othersIn(game, key);
}

/**
 * Says why the reader cannot write here now, if they cannot.
 * @param {Game} game
 * @param {string} key
 */
export function whyClosed(game, key) {
  const reachesPlayers = key === PUBLIC || othersIn(game, key).some((id) => id !== referee(game));
  return reachesPlayers && game.state.role !== "gm" ? game.state.press_closed : null;
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function nameOf(game, id) {
  return id === referee(game) ? "GM" : game.power(id).name;
}

/**
 * Names a correspondent, with a mark if a program plays their seat.
 * @param {Game} game
 * @param {string} id
 * @param {boolean} isProgram
 */
export function markedName(game, id, isProgram = game.programs.includes(id)) {
  return isProgram ? `${nameOf(game, id)} (program)` : nameOf(game, id);
}

/**
 * @param {Game} game
 * @param {string} key
 */
export function titleOf(game, key) {
  if (key === PUBLIC) return "Public";
  if (key === NOTES) return "My notes";
  return listed(othersIn(game, key).map((id) => markedName(game, id)));
}

/**
 * Draws a disc in the colours of the others in a conversation.
 * @param {Game} game
 * @param {string} key
 */
export function emblem(game, key) {
  if (key === NOTES) return h("span.emblem", { "aria-hidden": true }, "✎");
  const ids = key === PUBLIC ? game.variant.players.map((power) => power.id) : othersIn(game, key);
  const share = 100 / ids.length;
  const slices = ids.map((id, index) => `${game.power(id).color} ${index * share}% ${(index + 1) * share}%`);
  return h("span.emblem", { "aria-hidden": true, style: `background: conic-gradient(${slices.join(",")})` });
}

/**
 * @param {Game} game
 * @param {string} phase
 */
export function phaseTitle(game, phase) {
  if (phase === game.state.phase) return game.state.title;
  return game.phases.find((past) => past.phase === phase)?.title ?? phase;
}
