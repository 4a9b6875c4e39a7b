// The service worker. It shows pushes, and stands in for a page that cannot be reached. It caches nothing.

/** @typedef {{title: string, body: string, url: string, tag: string}} Push */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RETRY_MS = 3000;
const UNAVAILABLE = 503;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data.url));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(fetch(request).catch(offlinePage));
});

/** @param {Push} push */
function show({ title, body, url, tag }) {
  // Without `renotify`, a notice that replaces the last turn's would come in silence.
  const options = { body, tag, renotify: Boolean(tag), icon: "/static/icon.svg", data: { url } };
  return worker.registration.showNotification(title, options);
}

/**
 * Only the path is used, because the player's link is remembered under this origin and no other.
 * @param {string} url
 */
async function openGame(url) {
  const page = new URL(worker.location.origin);
  page.pathname = new URL(url, page).pathname;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === page.pathname);
  return open ? open.focus() : worker.clients.openWindow(page.href);
}

/** It can fetch nothing, so it carries its own style and script. */
function offlinePage() {
  const nonce = crypto.randomUUID();
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>No connection · Raspad</title>
<style nonce="${nonce}">
  :root { color-scheme: light dark; background: #faf5e8; color: #26221e; font: 17px / 1.4 sans-serif; }
  @media (prefers-color-scheme: dark) { :root { background: #1c1a17; color: #eee7d7; } }
  main { max-width: 24rem; margin: 25vh auto 0; padding: 0 1rem; }
  h1 { font: 2rem serif; }
</style>
<main>
  <h1>No connection</h1>
  <p>Any orders that have not been sent are kept on this device.</p>
  <p>Your page will open by itself when the line is back.</p>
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
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; connect-src 'self'`;
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": policy };
  return new Response(page, { status: UNAVAILABLE, headers });
}
