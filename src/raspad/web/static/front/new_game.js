// The admin's form for a new game. What is typed outlasts a reload, and a request that is sent again makes one game.
import { asRefusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { faultLines } from "../lib/field_faults.js";
import { newSecretKey } from "../lib/links.js";
import { settingFault, settingsFields, settingsForm } from "../lib/settings_form.js";
import { withTerms } from "../lib/terms.js";
import { badge, button, form, select, waiting, withValue } from "../lib/widgets.js";
import { ownZone, sentence } from "../lib/words.js";
import { hasEntries, rulesFault, rulesFields, rulesRequest } from "./house_rules.js";
import { soundVariants } from "./variants.js";

/** @import { Refusal } from "../lib/api.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Front } from "./main.js" */
/** @typedef {Schemas["OfferedVariantReply"]} Variant */

const USUAL_VARIANT = "dissolution";
const LONGEST_NAME = 80;
const KEY_WAS_USED = 409;
const MADE_ALREADY =
  "Your last try did make a game, before you changed the form. It is among the games on this server, " +
  "where you can delete it or get its GM link. To make another, press Create again.";
const TRY_AGAIN = "Try again: it will not make a second game.";

function blankDraft() {
  return {
    name: "",
    variant: "",
    players: "",
    lobby: true,
    hidesNames: false,
    bots: /** @type {string[]} */ ([]),
    settings: /** @type {import("../lib/settings_form.js").Settings} */ ({}),
    house: /** @type {import("./house_rules.js").Entries} */ ({}),
    key: "",
  };
}

/**
 * @param {Refusal} refusal
 * @param {Variant} variant
 * @param {Schemas["SettingsForm"]} described
 */
function faultsIn(refusal, variant, described) {
  if (refusal.status === KEY_WAS_USED) return [MADE_ALREADY];
  if (refusal.isPassing) return [`${refusal.message}. ${TRY_AGAIN}`];
  return faultLines(refusal, (fault) => rulesFault(variant, fault) ?? settingFault(described, fault));
}

/** @param {Front} front */
export function newGameForm(front) {
  const { store, admin, address, newLinks } = front;
  const draft = store.part("new game", blankDraft(), { kept: true });
  const screen = store.part("new game's screen", {
    isBusy: false,
    showsRules: hasEntries(draft.value.house),
    faults: /** @type {string[]} */ ([]),
  });

  function settings() {
    return { zone: ownZone(), ...draft.value.settings };
  }

  /**
   * @param {string} id
   * @param {Variant} variant
   * @returns {Schemas["NewGameRequest"]}
   */
  function request(id, variant) {
    const { name, players, lobby, hidesNames, bots, house, key } = draft.value;
    const { rules, favor, corrections } = rulesRequest(house, variant);
    if (players) rules.players = Number(players);
    const names = hidesNames ? "hidden" : "shown";
    return { name, variant: id, rules, favor, corrections, bots, settings: settings(), lobby, names, key };
  }

  /**
   * @param {string} id
   * @param {Variant} variant
   * @param {Schemas["SettingsForm"]} described
   */
  async function create(id, variant, described) {
    if (screen.value.isBusy) return;
    screen.set({ isBusy: true, faults: [] });
    draft.set({ key: draft.value.key || newSecretKey() });
    try {
      const made = await admin.api.call("post", "/api/games", { body: request(id, variant) });
      newLinks.showGame(made, variant.players);
      draft.set(blankDraft());
      address.go({}, { replace: true });
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.status === KEY_WAS_USED) draft.set({ key: "" });
      screen.set({ faults: faultsIn(refusal, variant, described) });
      if (refusal.faults.some((fault) => rulesFault(variant, fault))) screen.set({ showsRules: true });
    } finally {
      screen.set({ isBusy: false });
    }
    await admin.refresh();
  }

  /**
   * @param {Record<string, Variant>} variants
   * @param {string} id
   */
  function gameFields(variants, id) {
    const { players, setups, note, checked_copy: checked } = variants[id];
    const oninput = withValue((name) => draft.set({ name }));
    const name = { value: draft.value.name, maxlength: LONGEST_NAME, placeholder: "Friday league", oninput };
    /** @type {[string, string][]} */
    const names = Object.entries(variants).map(([each, variant]) => [each, variant.name]);
    /** @type {[string, string][]} */
    const fewer = setups.toReversed().map((count) => [String(count), String(count)]);
    const pickVariant = (/** @type {string} */ variant) => draft.set({ variant, players: "", bots: [] });
    const pickCount = (/** @type {string} */ count) => draft.set({ players: count });
    const counts = select("Players", [["", String(players.length)], ...fewer], draft.value.players, pickCount);
    return [
      h("label", {}, "Name", h("input", name)),
      h(
        "div.row",
        {},
        h("label.grow", {}, "Variant", select("Variant", names, id, pickVariant)),
        fewer.length > 0 && h("label", {}, "Players", counts),
      ),
      note && h("p.hint", {}, note),
      checked &&
        h("p.warning", {}, `This board is unchecked. To play on the checked one, choose ${variants[checked].name}.`),
    ];
  }

  function joiningFields() {
    const { lobby, hidesNames } = draft.value;
    /** @type {(isLobby: boolean, words: string, hint: string) => import("../lib/dom.js").View} */
    const way = (isLobby, words, hint) => {
      const onchange = () => draft.set({ lobby: isLobby });
      const radio = h("input", { type: "radio", name: "gathering", checked: lobby === isLobby, onchange });
      return h("label.choice", {}, radio, h("span", {}, words, h("span.hint", {}, hint)));
    };
    const hiding = { type: "checkbox", checked: hidesNames, onchange: () => draft.set({ hidesNames: !hidesNames }) };
    return h(
      "fieldset",
      {},
      h("legend", {}, "How players join"),
      way(true, "One invitation for everyone", "They rank the powers, and the game starts when it is full."),
      way(false, "A link for each power", "You hand them out, and the clock starts now."),
      h("label.tick", {}, h("input", hiding), "Hide players' names until the game is over"),
    );
  }

  /** @param {Variant} variant */
  function botFields(variant) {
    const { bots } = draft.value;
    const chips = variant.players.map((power) => {
      const checked = bots.includes(power.id);
      const onchange = () => draft.set({ bots: checked ? bots.filter((id) => id !== power.id) : [...bots, power.id] });
      return h("label", { key: power.id }, h("input", { type: "checkbox", checked, onchange }), badge(power));
    });
    return h("fieldset", {}, h("legend", {}, "Seats for bots"), h("div.chips", {}, chips));
  }

  /** @param {Variant} variant */
  function houseFields(variant) {
    const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ event) =>
      screen.set({ showsRules: event.target.open });
    return h(
      "details",
      { open: screen.value.showsRules, ontoggle },
      h("summary", {}, variant.favor ? "House rules, Favor setup and borders" : "House rules and borders"),
      rulesFields(draft.value.house, variant, (house) => draft.set({ house })),
    );
  }

  return () => {
    const { value: variants, fault, faulty } = soundVariants(front);
    const { value: described, fault: formFault } = settingsForm(front.answers);
    if (!variants || !described) return waiting({ fault: fault ?? formFault });
    const wanted = [draft.value.variant, variants[USUAL_VARIANT]?.checked_copy, USUAL_VARIANT];
    const id = wanted.find((each) => each && each in variants) ?? Object.keys(variants)[0];
    const { isBusy, faults } = screen.value;
    const warning = (/** @type {string} */ words) => h("p.warning", {}, withTerms(sentence(words)));
    return form(
      () => create(id, variants[id], described),
      { id: "new-game", key: "new game", class: "card settings" },
      h("h2", {}, "New game"),
      gameFields(variants, id),
      faulty.map(warning),
      joiningFields(),
      botFields(variants[id]),
      settingsFields(described, settings(), (edited) => draft.set({ settings: edited })),
      houseFields(variants[id]),
      h("div", { role: "alert" }, faults.map(warning)),
      h(
        "div.row",
        {},
        h("button.primary.grow", { "aria-disabled": isBusy }, isBusy ? "Creating…" : "Create"),
        button("Back", () => address.go({})),
      ),
    );
  };
}
