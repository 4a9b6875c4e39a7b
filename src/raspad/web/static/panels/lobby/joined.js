// A person who has joined, and waits for the start.
import { h } from "../../lib/dom.js";
import { linkField } from "../../lib/link_field.js";
import { forgetLink } from "../../lib/links.js";
import { button } from "../../lib/widgets.js";
import { wishesPicker } from "./wishes.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Content } from "../../lib/dom.js" */
/** @import { Schemas } from "../../types.js" */

/**
 * @param {Game} game
 * @param {() => Content} favorButton
 */
export function joined(game, favorButton) {
  const draft = game.store.part("lobby/wishes", { prefer: /** @type {string[] | null} */ (null) }, { kept: true });
  const sending = game.store.part("lobby/saving", { isBusy: false });

  async function save() {
    if (sending.value.isBusy) return;
    sending.set({ isBusy: true });
    try {
      while (draft.value.prefer && game.state.lobby?.you) {
        const { prefer } = draft.value;
        await game.api.call("put", "/api/games/{id}/wishes", { body: { prefer } });
        await game.refresh();
        if (draft.value.prefer === prefer) draft.set({ prefer: null });
      }
    } finally {
      sending.set({ isBusy: false });
    }
  }

  game.watch(() => void save());

  /** @param {string[]} prefer */
  function change(prefer) {
    draft.set({ prefer });
    void save();
  }

  async function leave() {
    const body = "Your place goes to whoever comes next. You can join again while there is room.";
    if (!(await game.prompts.ask({ title: "Leave the lobby?", body, yes: "Leave" }))) return;
    await game.api.call("delete", "/api/games/{id}/join");
    draft.set({ prefer: null });
    await forgetLink(game.state.id, game.api.token);
    location.replace(location.pathname);
  }

  return (/** @type {Schemas["OwnJoinerReply"]} */ you) => [
    h("h2.title", {}, `You are in, ${you.name}`),
    h("p", {}, "This page becomes your seat when the game starts."),
    you.pinned && h("p.warning", {}, `The GM has chosen ${game.power(you.pinned).name} for you.`),
    wishesPicker(game, draft.value.prefer ?? you.prefer, change, favorButton()),
    h("p.hint", { role: "status" }, draft.value.prefer ? "Not saved yet…" : "Saved"),
    linkField("Your private link, for another device", `${location.pathname}#${game.api.token}`, game.prompts),
    button("Leave the lobby", leave),
  ];
}
