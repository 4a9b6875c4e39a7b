// Importing this sets the service worker up. Browsers offer one only on HTTPS or localhost.

/** @returns {Promise<ServiceWorkerRegistration | undefined>} nothing if the browser will not, or the line is down */
export async function registerWorker() {
  return navigator.serviceWorker?.register("/sw.js").catch(() => undefined);
}

/** Has the worker note this browser's push subscription, and tell the server if it has changed. */
export async function checkSubscription() {
  const registration = await navigator.serviceWorker?.ready;
  registration?.active?.postMessage("check subscription");
}

registerWorker();
checkSubscription();
