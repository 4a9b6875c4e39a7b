// For a player who has come without a link.
import { h } from "../../lib/dom.js";
import { form, waiting, withValue } from "../../lib/widgets.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Channels } from "./channels.js" */

/**
 * @param {Game} game
 * @param {Channels} channels
 * @returns {() => PanelView}
 */
export function createLostLink(game, channels) {
  const part = game.store.part("lost link", { address: "", sentTo: "", isSending: false });

  async function send() {
    const { address, isSending } = part.value;
    if (isSending) return;
    part.set({ isSending: true, sentTo: "" });
    try {
      await game.api.call("post", "/api/games/{id}/notices/link", { body: { address } });
      part.set({ sentTo: address });
    } finally {
      part.set({ isSending: false });
    }
  }

  function request() {
    const { address, sentTo, isSending } = part.value;
    const oninput = withValue((typed) => part.set({ address: typed }));
    const field = h("input", { type: "email", autocomplete: "email", required: true, value: address, oninput });
    return form(
      send,
      {},
      h("p", {}, "If you confirmed an e-mail address in this game, your link can be sent there."),
      h("label", {}, "E-mail address", field),
      h("button.primary", { "aria-disabled": isSending }, "Send me my link again"),
      h("p.good", { role: "status" }, sentTo && `If ${sentTo} is confirmed in this game, a mail is on its way.`),
      h("p.hint", {}, "Otherwise, ask your GM for a new link."),
    );
  }

  function content() {
    const { answer } = channels;
    if (!answer.value) return waiting(answer);
    if (answer.value.mail_offered) return request();
    return h("p", {}, "This server has no e-mail set up, so it cannot send your link. Ask your GM for a new one.");
  }

  return () => ({ size: "full", content: [h("h2.title", {}, "Lost your link?"), content()] });
}
