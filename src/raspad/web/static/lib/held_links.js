// The private links that this browser holds. Its storage has the quick copy, and the server's cookie the lasting one.
import { Api, asRefusal } from "./api.js";
import { Device } from "./device.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {{game: string, token: string, kind: Schemas["LinkKind"] | "unchecked"}} Link */

const device = new Device("links");
let syncing = Promise.resolve();
/** @type {Link[] | null} What the device had no room for. */
let unwritten = null;

/**
 * Lists the links that this browser holds, the last used first.
 * @returns {Link[]}
 */
export function heldLinks() {
  return unwritten ?? device.read("held") ?? [];
}

/** @param {Link[]} links */
function keep(links) {
  device.write("held", links);
  unwritten = device.isFull ? links : null;
}

/**
 * Lists the forgotten links that the cookie has yet to drop.
 * @returns {string[]}
 */
function forgotten() {
  return device.read("forgotten") ?? [];
}

/** @param {Link} link */
export function hold(link) {
  keep([link, ...heldLinks().filter((each) => each.token !== link.token)]);
  unmark([link.token]);
}

/** @param {string} token */
export function drop(token) {
  keep(heldLinks().filter((each) => each.token !== token));
  device.write("forgotten", [...forgotten(), token]);
}

/** @param {string[]} tokens */
function unmark(tokens) {
  const rest = forgotten().filter((token) => !tokens.includes(token));
  device.write("forgotten", rest);
}

/** Makes the stored links and the cookie's agree, and renews the cookie. With no connection, the next visit does it. */
export function syncLinks() {
  syncing = syncing.then(exchange).catch((error) => void asRefusal(error));
  return syncing;
}

async function exchange() {
  const remember = heldLinks().flatMap(({ kind, game, token }) => (kind === "unchecked" ? [] : { kind, game, token }));
  const forget = forgotten();
  const lasting = await new Api().call("post", "/api/device/links", { body: { remember, forget } });
  const known = [...heldLinks().map((link) => link.token), ...forgotten()];
  keep([...heldLinks(), ...lasting.filter((link) => !known.includes(link.token))]);
  unmark(forget);
}

/**
 * Moves links from their old keys to the list. The first release kept the link of a game against bots under `seat ID`.
 */
function adoptOldSeats() {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith("seat "))) {
    const [, game] = key.split(" ");
    const [, token] = (localStorage.getItem(key) ?? "").split("#");
    if (token) hold({ game, token, kind: "seat" });
    if (!device.isFull) localStorage.removeItem(key);
  }
}

adoptOldSeats();
