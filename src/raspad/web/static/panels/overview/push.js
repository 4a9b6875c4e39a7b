// This browser's side of Web Push. It has one subscription, which all its games share.
import { Refusal } from "../../lib/api.js";
import { checkSubscription, registerWorker } from "../../lib/worker.js";

/** @import { Schemas } from "../../types.js" */

const NOT_SENT = 0; // as a refusal's status
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
// In this order, because each also gives the names of those after it.
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };

function canPush() {
  return "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
}

/** Says why this device cannot get notices, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "Browsers allow notices only from a site that uses HTTPS, and this one does not.";
  if (!canPush()) return "This browser cannot show notices from here.";
  if (Notification.permission === "denied") return "Notices are blocked. Allow them in your browser's site settings.";
  return "";
}

export function deviceName() {
  const { userAgent } = navigator;
  const system = SYSTEMS.find((name) => userAgent.includes(name));
  const browser = Object.entries(BROWSERS).find(([mark]) => userAgent.includes(mark))?.[1] ?? "A browser";
  return system ? `${browser} on ${system}` : browser;
}

/** Returns the subscription's hash, as in a channel's `endpoint_hash`, or nothing with no subscription. */
export async function endpointHash() {
  if (!canPush()) return "";
  const subscription = await presentSubscription().catch(() => null); // private windows refuse to say
  if (!subscription) return "";
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function presentSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription();
}

/** Asks for permission to show notices. Safari asks only if this is called straight from a tap. */
export async function askPermission() {
  return (await Notification.requestPermission()) === "granted";
}

/**
 * @param {string} serverKey in base64url
 * @param {{isDead: boolean}} present whether the push service has given up the present subscription
 */
export async function subscribe(serverKey, { isDead }) {
  if (!(await registerWorker())) throw new Refusal("this browser could not be set up for notices", NOT_SENT);
  const { pushManager } = await navigator.serviceWorker.ready;
  const key = bytesOf(serverKey);
  try {
    const present = await pushManager.getSubscription();
    if (present && (isDead || !isFor(present, key))) await present.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    await checkSubscription(); // so that this browser's other games follow
    return /** @type {Schemas["SubscriptionRequest"]} */ (subscription.toJSON());
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Refusal(`this browser could not turn notices on (${error.message})`, NOT_SENT);
  }
}

/**
 * @param {PushSubscription} subscription
 * @param {Uint8Array} key
 */
function isFor(subscription, key) {
  const own = subscription.options.applicationServerKey;
  return own !== null && new Uint8Array(own).join() === key.join();
}

/** @param {string} base64url */
function bytesOf(base64url) {
  const text = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
