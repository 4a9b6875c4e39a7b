// Taking up an invitation: to the lobby, or to one seat.
import { h } from "../../lib/dom.js";
import { withLabel } from "../../lib/field_faults.js";
import { syncLinks } from "../../lib/held_links.js";
import { newSecretKey, useLink } from "../../lib/links.js";
import { button, form, withValue } from "../../lib/widgets.js";
import { seatName, wishesPicker } from "./wishes.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Content } from "../../lib/dom.js" */

const LONGEST_NAME = 40;
const NAME_LABEL = "Your name";
const BLANK = { name: "", prefer: /** @type {string[]} */ ([]), key: "" };

/**
 * @param {Game} game
 * @param {() => Content} favorButton
 */
export function joining(game, favorButton) {
  // While it has a key, the request may have arrived. Only the same request gives the link again, so it is kept.
  const draft = game.store.part("lobby/joining", BLANK, { kept: true });
  const sending = game.store.part("lobby/sending", { isBusy: false });

  async function join() {
    if (sending.value.isBusy) return;
    sending.set({ isBusy: true });
    // The game's invitation may offer another seat by the time that this arrives, so it names the one that was shown.
    const prefer = game.state.invitation?.powers ?? draft.value.prefer;
    if (!draft.value.key) draft.set({ key: newSecretKey(), prefer });
    try {
      const { token } = await game.api.call("post", "/api/games/{id}/join", { body: draft.value });
      useLink({ game: game.state.id, token, kind: "seat" });
      await syncLinks();
      draft.set(BLANK);
      location.replace(location.pathname);
    } catch (error) {
      sending.set({ isBusy: false });
      const refusal = withLabel(error, "name", NAME_LABEL);
      if (!refusal.isPassing) draft.set({ key: "" });
      throw refusal;
    }
  }

  game.watch(() => {
    if (game.state.invitation && draft.value.key) void join();
  });

  /** @param {string[] | null} offered */
  function fields(offered) {
    const { name, prefer, key } = draft.value;
    const { isBusy } = sending.value;
    const oninput = withValue((text) => draft.set({ name: text }));
    const input = { value: name, required: true, maxlength: LONGEST_NAME, autocomplete: "nickname", oninput };
    const action = offered ? "Take the seat" : "Join";
    return form(
      join,
      {},
      h("label", {}, NAME_LABEL, h("input", { ...input, readonly: Boolean(key) })),
      game.state.names === "hidden" && h("p.hint", {}, "Only the GM sees names until the game is over."),
      !offered && wishesPicker(game, prefer, (wishes) => key || draft.set({ prefer: wishes }), favorButton()),
      game.state.press_notice && h("p.warning", {}, game.state.press_notice),
      h("button.primary.wide", { "aria-disabled": isBusy }, isBusy || key ? "Joining…" : action),
    );
  }

  return () => {
    const { invitation } = game.state;
    if (!invitation?.open && !draft.value.key && !sending.value.isBusy) {
      return [
        h("h2.title", {}, "This invitation has closed"),
        invitation?.is_general &&
          game.state.settings.offer_absent_seats &&
          !game.state.outcome &&
          h("p", {}, "It opens again whenever a player is absent."),
        h("p", {}, "You can still watch. If you joined on another device, open your private link here."),
        !game.state.lobby && button("Watch the game", () => game.address.go({ panel: "overview" })),
      ];
    }
    const offered = invitation?.powers ?? null;
    return [
      h("h2.title", {}, offered ? `Take over ${seatName(game, offered)}` : `Join ${game.state.name}`),
      offered && h("p", {}, "You take on its units, its orders and its press. Look round first, if you like."),
      fields(offered),
    ];
  };
}
