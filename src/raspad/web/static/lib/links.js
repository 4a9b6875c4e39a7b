// Which of this browser's private links a page acts with. Each tab keeps its own choice.
import { Api, asRefusal } from "./api.js";
import { Device } from "./device.js";
import { drop, heldLinks, hold, syncLinks } from "./held_links.js";

/** @import { State } from "../types.js" */
/** @import { Link } from "./held_links.js" */

const LONGEST_TOKEN = 64;
/** @type {Link["kind"][]} What a new tab opens, the best first. */
const PREFERRED = ["seat", "gm", "unchecked", "invitation"];

const thisTab = new Device("links", sessionStorage);

/**
 * Returns the secret that this page acts with, if any. One in the address is remembered and taken out of it,
 * so that a shared address opens nobody's seat.
 * @param {string} game
 * @returns {Promise<string>}
 */
export async function takeLink(game) {
  const given = takeFromAddress();
  const mayBeInCookie = linksOf(game).length === 0;
  if (given) useLink(heldLink(game, given) ?? { game, token: given, kind: "unchecked" });
  if (mayBeInCookie) await syncLinks();

  let link = heldLink(game, thisTab.read(game)) ?? linksOf(game)[0];
  if (!link) return "";
  if (given) link = await seatInPlaceOf(link);
  useLink(link);
  void settle(link);
  return link.token;
}

/**
 * @param {string} game
 * @param {string} token
 */
export async function forgetLink(game, token) {
  drop(token);
  if (thisTab.read(game) === token) thisTab.remove(game);
  await syncLinks();
}

/**
 * Makes the game's page act with this link when this tab next opens it.
 * @param {Link} link
 */
export function useLink(link) {
  hold(link);
  thisTab.write(link.game, link.token);
}

/**
 * Lists the links held for a game, the best first.
 * @param {string} game
 */
export function linksOf(game) {
  return PREFERRED.flatMap((kind) => heldLinks().filter((link) => link.game === game && link.kind === kind));
}

/** Removes the secret after the address's #, and returns it, if there is one. */
export function takeFromAddress() {
  const given = location.hash.replace(/[^\w-]/g, "").slice(0, LONGEST_TOKEN);
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  return given;
}

/**
 * Returns the kind of link that gave this state. A joiner's link will be a seat's, and counts as one.
 * @param {State} state as the link's holder sees it
 * @returns {Link["kind"]}
 */
export function kindOf(state) {
  if (state.invitation) return "invitation";
  return state.role === "gm" ? "gm" : "seat";
}

/** Makes a key that nobody can guess, for a request whose repeat gives a link again. */
export function newSecretKey() {
  return crypto.getRandomValues(new Uint32Array(6)).join("-");
}

/**
 * @param {string} game
 * @param {string | null} token
 */
function heldLink(game, token) {
  return linksOf(game).find((link) => link.token === token);
}

/**
 * Finds the seat's link to use in place of an invitation.
 * Someone who has joined, and follows the invitation again, wants their own place. An open offer of one seat is shown.
 * @param {Link} link
 */
async function seatInPlaceOf(link) {
  const seat = linksOf(link.game).find((each) => each.kind === "seat");
  if (!seat || link.kind === "seat" || link.kind === "gm") return link;
  const [state, seated] = await Promise.all([stateFor(link), stateFor(seat)]);
  if (!state?.invitation || !seated) return link;
  if (state.invitation.open && !state.invitation.is_general) return link;
  hold({ ...link, kind: "invitation" });
  return seat;
}

/**
 * Finds out what kind of link it is, and saves it in the cookie.
 * @param {Link} link
 */
async function settle(link) {
  const state = link.kind === "unchecked" ? await stateFor(link) : null;
  if (state && heldLink(link.game, link.token)) hold({ ...link, kind: kindOf(state) });
  await syncLinks();
}

/**
 * Fetches the state that a link sees. Returns null if the server refuses, or cannot be reached.
 * @param {Link} link
 */
async function stateFor({ game, token }) {
  try {
    return await new Api(token, game).call("get", "/api/games/{id}");
  } catch (error) {
    asRefusal(error);
    return null;
  }
}
