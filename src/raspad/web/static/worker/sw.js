// The service worker. It shows pushes, follows a changed subscription, and stands in for a page that cannot be reached.
// Code and the API always come from the server, so neither is ever stale. Of a game, only the public board is kept.

/** @typedef {{title: string, body: string, url: string, tag: string}} Push */
/** @typedef {{subscription: PushSubscriptionJSON, serverKey: number[]}} KeptSubscription */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RETRY_MS = 3000;
const UNAVAILABLE = 503;
// panels/overview/kept_board.js fills these.
const CACHE = "boards";
const FOLDER = "/kept/";
// The present subscription, and earlier ones that the server may still be using. The number is the format's version.
const SUBSCRIPTIONS = "subscriptions-1";

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));

worker.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(followSubscription(event.oldSubscription));
});

// Not every browser sends that event, and the line may be down when it comes. So each page asks too (lib/worker.js).
worker.addEventListener("message", (event) => {
  if (event.data === "check subscription") event.waitUntil(followSubscription(null));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data.url));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => offlinePage(pathname)));
  } else if (pathname.startsWith(FOLDER)) {
    event.respondWith(caches.match(request).then((board) => board ?? Response.error()));
  }
});

/** @param {Push} push */
function show({ title, body, url, tag }) {
  // Without `renotify`, a notice that replaces the last turn's would come in silence.
  const options = { body, tag, renotify: Boolean(tag), icon: "/static/icons/192.png", data: { url } };
  return worker.registration.showNotification(title, options);
}

/**
 * Tells the server of a changed subscription, and replaces one that was lost. What fails is tried at the next call.
 * @param {PushSubscription | null} replaced
 */
async function followSubscription(replaced) {
  const cache = await caches.open(SUBSCRIPTIONS);
  if (replaced) await keepSubscription(cache, replaced);
  /** @type {KeptSubscription[]} */
  const kept = await Promise.all((await cache.matchAll()).map((reply) => reply.json()));
  const present = (await worker.registration.pushManager.getSubscription()) ?? (await subscribeAgain(kept.at(-1)));
  if (!present) return;
  await keepSubscription(cache, present);
  for (const { subscription: old } of kept) {
    if (cacheKey(old) === cacheKey(present.toJSON())) continue;
    const body = JSON.stringify({ old, new: present });
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch("/api/push/renewal", { method: "POST", headers, body });
    if (reply.ok) await cache.delete(cacheKey(old));
  }
}

/**
 * Gives nothing if this browser never subscribed, or may no longer.
 * @param {KeptSubscription | undefined} last
 */
async function subscribeAgain(last) {
  if (!last) return null;
  const options = { userVisibleOnly: true, applicationServerKey: Uint8Array.from(last.serverKey) };
  return worker.registration.pushManager.subscribe(options).catch(() => null);
}

/**
 * @param {Cache} cache
 * @param {PushSubscription} subscription
 */
function keepSubscription(cache, subscription) {
  const serverKey = [...new Uint8Array(subscription.options.applicationServerKey ?? new ArrayBuffer(0))];
  return cache.put(cacheKey(subscription.toJSON()), new Response(JSON.stringify({ subscription, serverKey })));
}

/** @param {PushSubscriptionJSON} subscription */
function cacheKey({ endpoint, keys }) {
  return `/subscription/${encodeURIComponent(`${endpoint} ${keys?.auth}`)}`;
}

/**
 * Opens a notice's game at its tab. The origin is this one, because the player's link is remembered under it alone.
 * @param {string} url
 */
async function openGame(url) {
  const page = new URL(worker.location.origin);
  const { pathname, search } = new URL(url, page);
  Object.assign(page, { pathname, search });
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === page.pathname);
  if (!open) return worker.clients.openWindow(page.href);
  if (search) open.postMessage({ goTo: search }); // loading the page afresh would drop a half-made order
  return open.focus();
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Returns the kept boards: its own for a game's page, and for the front page all of them, the newest first.
 * @param {string} pathname
 */
async function keptBoards(pathname) {
  const [, , game = ""] = pathname.split("/");
  const cache = await caches.open(CACHE);
  const requests = await (game ? cache.keys(FOLDER + game) : cache.keys());
  const figures = requests.toReversed().map(async (request) => {
    const board = await cache.match(request);
    const caption = escaped(decodeURIComponent(board?.headers.get("Caption") ?? ""));
    const picture = `<img src="${escaped(request.url)}" alt="The board and the standings">`;
    return `<h2>${caption}</h2><p>As you last saw it. The game may have moved on.</p>${picture}`;
  });
  return (await Promise.all(figures)).join("");
}

/**
 * Makes the page that shows with no connection. It can fetch nothing, so it carries its own style and script.
 * @param {string} pathname
 */
async function offlinePage(pathname) {
  const boards = await keptBoards(pathname).catch(() => ""); // a private window may have no cache
  const nonce = crypto.randomUUID();
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>No connection · Raspad</title>
<style nonce="${nonce}">
  :root { color-scheme: light dark; background: #faf5e8; color: #26221e; font: 17px / 1.4 sans-serif; }
  @media (prefers-color-scheme: dark) { :root { background: #1c1a17; color: #eee7d7; } }
  main { max-width: 70rem; margin: 2rem auto; padding: 0 0.5rem; }
  h1 { font: 2rem serif; }
  h2 { margin: 2rem 0 0; font: 1.4rem serif; overflow-wrap: anywhere; }
  img { width: 100%; }
</style>
<main>
  <h1>No connection</h1>
  <p>Any orders that have not been sent are kept on this device.</p>
  <p>Your page will open by itself when the line is back.</p>
  ${boards}
</main>
<script nonce="${nonce}">
  async function retry() {
    const reply = await fetch("/sw.js").catch(() => null);
    if (reply?.ok) location.reload();
  }
  addEventListener("online", retry);
  setInterval(retry, ${RETRY_MS});
</script>
</html>`;
  const own = `'nonce-${nonce}'`;
  const policy = `default-src 'none'; script-src ${own}; style-src ${own}; img-src 'self'; connect-src 'self'`;
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": policy };
  return new Response(page, { status: UNAVAILABLE, headers });
}
