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
  const picture = await fetch(api.address("/api/games/{id}/phases/now/board.svg"), { credentials: "omit" });
  if (!picture.ok) return;
  const caption = encodeURIComponent(`${state.name}, ${state.title}`);
  const headers = { "Content-Type": "image/svg+xml", Turn: String(state.turn), Caption: caption };
  await cache.put(FOLDER + state.id, new Response(await picture.blob(), { headers }));
  const oldestFirst = await cache.keys();
  await Promise.all(oldestFirst.slice(0, -BOARDS_KEPT).map((request) => cache.delete(request)));
}

/** @param {string} id the game's */
export async function forgetBoard(id) {
  if (!isSecureContext) return;
  const cache = await caches.open(CACHE);
  await cache.delete(FOLDER + id);
}
