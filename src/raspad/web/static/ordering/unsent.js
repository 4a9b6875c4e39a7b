// Sends the orders that a closed game page left on this device.
import { Device } from "../lib/device.js";
import { Store } from "../lib/store.js";
import { Sheet } from "./sheet.js";
import { isWorthTelling } from "./troubles.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Request } from "./sheet.js" */

const ROUTE = "/api/games/{id}/orders/{power}/sheet";
const EDITS = "edit/orders/";

/**
 * Makes edits to a power's real orders, or with none only reads them.
 * @param {Api} api
 * @param {string} power
 * @param {Request[]} edits
 */
export function exchangeOrders(api, power, edits) {
  const path = { power };
  return edits.length ? api.call("put", ROUTE, { path, body: { edits } }) : api.call("get", ROUTE, { path });
}

/**
 * Gives the name under which the game page keeps a seat's things on this device.
 * @param {import("../types.js").State} state
 */
export function seatOf(state) {
  return Object.keys(state.you?.powers ?? {})[0] ?? `(${state.role})`;
}

/**
 * Counts a seat's edits that wait on this device, and its changes that were not saved.
 * @param {string} game
 * @param {string} seat
 * @param {Storage} storage
 * @returns {{unsent: number, notSaved: number}}
 */
export function countUnsent(game, seat, storage = localStorage) {
  const device = new Device(`${game}/${seat}`, storage);
  const troubles = device.names("troubles/orders/").flatMap((name) => device.read(name).list);
  return { unsent: device.names(EDITS).length, notSaved: troubles.filter(isWorthTelling).length };
}

/**
 * Tries once to send a seat's waiting edits, and counts what is left.
 * @param {Api} api with the seat's link
 * @param {string} seat
 * @param {Storage} storage
 */
export async function sendUnsent(api, seat, storage = localStorage) {
  const store = new Store(new Device(`${api.game}/${seat}`, storage));
  for (const power of new Set(store.device.names(EDITS).map((name) => name.split("/")[2]))) {
    const exchange = (/** @type {Request[]} */ edits) => exchangeOrders(api, power, edits);
    const sheet = new Sheet(store, { name: `orders/${power}`, phase: () => "", exchange }); // each edit has its phase
    await sheet.send();
    sheet.stopRetrying();
  }
  return countUnsent(api.game, seat, storage);
}
