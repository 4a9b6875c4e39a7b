// A game against bots, in two taps: for the admin, and for visitors if the admin allows it.
import { Api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { syncLinks } from "../lib/held_links.js";
import { newSecretKey, useLink } from "../lib/links.js";
import { settingField, settingsForm } from "../lib/settings_form.js";
import { badge, button, waiting } from "../lib/widgets.js";
import { offer } from "./offer.js";
import { soundVariants } from "./variants.js";

/** @import { Schemas } from "../types.js" */
/** @import { Front } from "./main.js" */
/** @typedef {Schemas["SoloPowerReply"]} SoloPower */

const NO_CLOCK = { movement_minutes: 0, retreat_minutes: 0, winter_minutes: 0 };

/** @param {Front} front */
export function soloCard(front) {
  const { store, answers, admin } = front;
  const serversDefault = /** @type {Schemas["BotLevel"] | undefined} */ (undefined);
  const choice = store.part("solo", { variant: "", level: serversDefault, isBusy: false, key: newSecretKey() });

  /** @returns {Record<string, Schemas["SoloVariantReply"]>} */
  function variants() {
    return (admin.isSignedIn && soundVariants(front).value) || offer.variants;
  }

  /** @param {SoloPower} power */
  async function create(power) {
    const { variant, level } = choice.value;
    const key = `${choice.value.key} ${variant} ${power.id} ${level}`;
    const asked = { variant, power: power.id, bot_level: level, key };
    if (!admin.isSignedIn) return new Api().call("post", "/api/solo", { body: asked });
    const players = variants()[variant].players.map((each) => each.id);
    const bots = players.filter((id) => id !== power.id);
    const settings = { ...NO_CLOCK, bot_level: level, reveal_at_end: true };
    const body = { name: `${power.name} against the bots`, variant, bots, settings, key };
    const made = await admin.api.call("post", "/api/games", { body });
    return { id: made.id, token: made.seats.find((seat) => !seat.bot)?.token ?? "" };
  }

  /** @param {SoloPower} power */
  async function play(power) {
    if (choice.value.isBusy) return;
    choice.set({ isBusy: true });
    try {
      const { id, token } = await create(power);
      useLink({ game: id, token, kind: "seat" });
      await syncLinks();
      choice.set({ variant: "", key: newSecretKey() });
      location.assign(`/games/${id}`);
    } finally {
      choice.set({ isBusy: false });
    }
  }

  return () => {
    const offered = variants();
    if (!Object.keys(offered).length) return null;
    const { variant, level, isBusy } = choice.value;
    const { value: form, fault } = settingsForm(answers);
    const pickLevel = (/** @type {Schemas["Settings"]} */ settings) => choice.set({ level: settings.bot_level });
    const variantButtons = Object.entries(offered).map(([id, { name }]) =>
      button(name, () => isBusy || choice.set({ variant: id }), { "aria-pressed": id === variant }),
    );
    const powerButtons = offered[variant]?.players.map((power) =>
      button(badge(power), () => play(power), { "aria-disabled": isBusy }),
    );
    return h(
      "section.card",
      { id: "solo", key: "solo" },
      h("h2", {}, "Play against bots"),
      h("p.hint", {}, "At your own pace, with no deadlines and no sign-up. Choose a board:"),
      h("div.row", { role: "group", "aria-label": "Variant" }, variantButtons),
      powerButtons && !form && waiting({ fault }), // or the level's field would push the powers from under a finger
      powerButtons &&
        form && [
          settingField(form, "bot_level", level ? { bot_level: level } : {}, pickLevel),
          h("h3", {}, isBusy ? "Starting…" : "Play as"),
          h("div.row", { role: "group", "aria-label": "Choose your power" }, powerButtons),
        ],
    );
  };
}
