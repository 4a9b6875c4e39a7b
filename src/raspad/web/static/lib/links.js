// The private links that this browser holds.
import { Device } from "./device.js";

const device = new Device("links");
const thisTab = new Device("links", sessionStorage);

/**
 * The secret that this page acts with, or nothing. One that came in the address is remembered and taken out of it,
 * so that a shared address opens nobody's seat.
 * @param {string} game
 * @returns {Promise<string>}
 */
export async function takeLink(game) {
  const given = location.hash.slice(1).replace(/[^\w-]/g, "");
  if (given) {
    device.write(game, given);
    thisTab.write(game, given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return given || thisTab.read(game) || device.read(game) || "";
}

/**
 * Hold this link too, and act with it in this tab from the next load.
 * @param {string} game
 * @param {string} token
 */
export async function rememberLink(game, token) {
  device.write(game, token);
  thisTab.write(game, token);
}

/**
 * The server no longer knows it.
 * @param {string} game
 * @param {string} token
 */
export async function forgetLink(game, token) {
  for (const place of [device, thisTab]) if (place.read(game) === token) place.remove(game);
}
