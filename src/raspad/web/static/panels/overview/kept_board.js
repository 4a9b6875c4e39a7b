// An installed page keeps the last board that it saw, for the service worker to show when there is no connection.

/** @import { Game } from "../../game/game.js" */

// worker/sw.js reads these.
const CACHE = "boards";
const FOLDER = "/kept/";
const BOARDS_KEPT = 10;

/** @param {Game} game */
export function keepBoards(game) {
  const isInstalled = isSecureContext && matchMedia("(display-mode: standalone)").matches;
  if (!isInstalled || !game.api.token) return;
  const keepThisTurn = () => void keep(game).catch(() => {}); // with no line or no room, the older board stays
  keepThisTurn();
  game.watch((before) => {
    if (before.state.turn !== game.state.turn) keepThisTurn();
  });
}

/** @param {Game} game */
async function keep({ api, state }) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(FOLDER + state.id);
  if (kept?.headers.get("Turn") === String(state.turn)) return;

  // Asked for without the link, so it holds only what a spectator sees.
  const address = api.address("/api/games/{id}/phases/now/board.svg", { query: { linked: true } });
  const board = await fetch(address, { credentials: "omit" });
  if (!board.ok) return;
  const svg = await withOwnPicture(await board.text());
  const caption = encodeURIComponent(`${state.name}, ${state.title}`);
  const headers = { "Content-Type": "image/svg+xml", Turn: String(state.turn), Caption: caption };
  await cache.put(FOLDER + state.id, new Response(svg, { headers }));
  const oldestFirst = await cache.keys();
  await Promise.all(oldestFirst.slice(0, -BOARDS_KEPT).map((request) => cache.delete(request)));
}

/**
 * Puts the variant's picture into a board, since a kept board can fetch nothing. The browser has it cached.
 * @param {string} svg
 */
async function withOwnPicture(svg) {
  const [, address] = svg.match(/<image [^>]*href="([^"]+)"/) ?? [];
  if (!address) return svg;
  const picture = await fetch(address);
  if (!picture.ok) throw new Error("the variant's picture did not come");
  const reader = new FileReader();
  reader.readAsDataURL(await picture.blob());
  await new Promise((resolve, reject) => Object.assign(reader, { onload: resolve, onerror: reject }));
  return svg.replace(address, String(reader.result));
}

/** @param {string} id the game's */
export async function forgetBoard(id) {
  if (!isSecureContext) return;
  const cache = await caches.open(CACHE);
  await cache.delete(FOLDER + id);
}
