// The game's settings. Only what the GM has changed is held and sent, so the form never overwrites newer settings.
import { asRefusal, Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { faultLines } from "../../lib/field_faults.js";
import { settingFault, settingsFields, settingsForm } from "../../lib/settings_form.js";
import { button, form, waiting } from "../../lib/widgets.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Form, Settings } from "../../lib/settings_form.js" */
/** @import { Commands } from "./commands.js" */

const UNTOUCHED = { changes: /** @type {Settings} */ ({}), restart: /** @type {boolean} */ (false) };

/**
 * Words a refusal with the form's labels, and says what to do if the settings were changed elsewhere.
 * @param {Form} described
 * @param {unknown} error
 */
function explained(described, error) {
  const refusal = asRefusal(error);
  const faults = faultLines(refusal, (fault) => settingFault(described, fault)).join("; ");
  const isStale = refusal.code === "stale";
  const advice = isStale ? ". The form now has the newer settings with your changes: check it and save" : "";
  return new Refusal(faults + advice, refusal.status, refusal);
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @returns {() => PanelView}
 */
export function settingsPart(game, commands) {
  const draft = game.store.part("gm/settings", UNTOUCHED);

  /** @param {Settings} edited */
  function hold(edited) {
    const changes = { ...edited };
    for (const key of /** @type {Extract<keyof Settings, string>[]} */ (Object.keys(edited))) {
      if (JSON.stringify(edited[key]) === JSON.stringify(game.state.settings[key])) delete changes[key];
    }
    draft.set({ changes });
  }

  function isChanged() {
    return draft.value.restart || Object.keys(draft.value.changes).length > 0;
  }

  /** @param {Form} described */
  function save(described) {
    if (!isChanged()) return game.prompts.say("Nothing has been changed");
    const { changes, restart } = draft.value;
    const body = { ...changes, version: game.state.settings_version, restart_clock: restart };
    return commands.run("settings", {
      forecast: { settings: body },
      send: async () => {
        await game.api.call("put", "/api/games/{id}/gm/settings", { body });
        await game.refresh().catch(asRefusal); // or the old settings would show for a moment
        draft.set(UNTOUCHED);
      },
      done: "The settings are saved",
      inFormWords: (error) => explained(described, error),
    });
  }

  function discard() {
    draft.set(UNTOUCHED);
    commands.refuse("settings", "");
  }

  return () => {
    const { value: described, fault } = settingsForm(game.answers);
    if (!described) return { content: waiting({ fault }) };
    const { changes, restart } = draft.value;
    /** @type {Record<string, unknown>} */
    const saved = game.state.settings;
    const fields = described.fields.filter((field) => !field.from_the_start || saved[field.name]);
    const hasClock = !game.state.lobby && !game.state.outcome;
    const box = h("input", { type: "checkbox", checked: restart, onchange: () => draft.set({ restart: !restart }) });
    const content = form(
      () => save(described),
      {},
      settingsFields({ ...described, fields }, { ...game.state.settings, ...changes }, hold),
      hasClock && [h("h2", {}, "This phase"), h("label.tick.gm-tick", {}, box, "Start its clock afresh on saving")],
      h(
        "div.gm-foot",
        {},
        commands.fault("settings"),
        h(
          "div.row",
          {},
          h("button.primary", { "data-heir": true }, "Save settings"),
          isChanged() && [button("Discard", discard), h("span.hint", {}, "Not saved yet")],
        ),
      ),
    );
    return { content };
  };
}
