// What the server offers someone with no link. It comes in the page itself.
import { h } from "../lib/dom.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Schemas } from "../types.js" */

/**
 * The variants that a visitor may play against bots, and the number of steps in each lesson.
 * @type {{variants: Record<string, Schemas["SoloVariantReply"]>, lessons: {id: string, steps: number}[]}}
 */
export const offer = JSON.parse(document.getElementById("offer")?.textContent ?? "");

/**
 * Says how to get a seat in a game with other people.
 * @param {Content} pasteBox
 */
export function seatCard(pasteBox) {
  const hasBots = Object.keys(offer.variants).length > 0;
  return h(
    "section.card",
    { id: "seat", key: "seat" },
    h("h2", {}, hasBots ? "Play with people" : "Get a seat"),
    h("p", {}, "Games here are by invitation, so ask whoever runs this site for one. You need no account."),
    h("p", {}, "Invited already? Open the link that you were sent, or paste it here."),
    pasteBox,
    h(
      "p.hint",
      {},
      "To host a game, use the admin link. The command ",
      h("code", {}, "raspad admin-link"),
      " gives one.",
    ),
  );
}
