// Leaving a game: asking for a substitute, or resigning.
import { h } from "../../lib/dom.js";
import { linkField } from "../../lib/link_field.js";
import { forgetLink } from "../../lib/links.js";
import { button } from "../../lib/widgets.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Content } from "../../lib/dom.js" */

/**
 * @param {Game} game
 * @returns {() => Content}
 */
export function createLeaving(game) {
  // The server gives the invitation once and keeps only its hash, so it stays on this device.
  const invitation = game.store.part("substitute", { link: "", id: "" }, { kept: true });

  /** @param {boolean} isAgain */
  async function ask(isAgain) {
    const body = `The table is told, and you get a link to pass on. ${game.state.you?.attendance.if_substituted}`;
    if (!isAgain && !(await game.prompts.ask({ title: "Ask for a substitute?", body, yes: "Ask" }))) return;
    const { link } = await game.api.call("post", "/api/games/{id}/substitute");
    await game.refresh();
    invitation.set({ link, id: game.state.you?.attendance.invitation_id ?? "" });
  }

  async function stay() {
    await game.api.call("delete", "/api/games/{id}/substitute");
    invitation.set({ link: "" });
    await game.refresh();
  }

  /** @param {string} consequence */
  async function resign(consequence) {
    const body = `Your link stops working, and you cannot take this back. ${consequence}`;
    if (!(await game.prompts.ask({ title: "Resign from this game?", body, yes: "Resign for good" }))) return;
    await game.api.call("post", "/api/games/{id}/resign");
    await forgetLink(game.state.id, game.api.token);
    location.replace(location.pathname);
  }

  function waitingForSubstitute() {
    const { link, id } = invitation.value;
    const isCurrent = id === game.state.you?.attendance.invitation_id;
    return [
      h("p", {}, "You have asked for a substitute, and play on until one comes."),
      isCurrent
        ? linkField("Invitation to your seat", link, game.prompts)
        : h("p.hint", {}, "The invitation in use was made by the GM, or on another device."),
      h(
        "div.row",
        {},
        button("Keep my seat", stay),
        button("New invitation", () => ask(true)),
      ),
    ];
  }

  return () => {
    const { you, outcome, archived } = game.state;
    const survives = game.scene.standings.some((row) => game.mine.includes(row.power) && !row.exile);
    if (!you || !survives || outcome || archived) return null;
    const { wants_substitute, if_you_leave } = you.attendance;
    return h(
      "section",
      { key: "leaving" },
      h("h2", {}, "Leaving"),
      wants_substitute && waitingForSubstitute(),
      h(
        "div.row",
        {},
        !wants_substitute && button("Ask for a substitute", () => ask(false)),
        button("Resign", () => resign(if_you_leave)),
      ),
    );
  };
}
