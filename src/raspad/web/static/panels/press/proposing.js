// Making a proposal: tapped on the map, or picked from the sandbox.
import { h } from "../../lib/dom.js";
import { button, waiting } from "../../lib/widgets.js";
import { isWithBot, titleOf } from "./people.js";
import { heading } from "./pieces.js";
import { askForPreview, lineWords, partsList, previewMap, previewOf, termsList } from "./proposal.js";

/** @import { PanelView } from "../../game/page.js" */
/** @import { Parts } from "./unsent.js" */
/** @import { Press } from "./press.js" */
/** @import { Line, Preview } from "./proposal.js" */

// The screens' names in the address.
export const TAPPING = "propose";
export const PICKING = "sandbox";
export const EMPTYING = "empty";
export const SIDING = "front";

/**
 * @param {Preview} preview
 * @param {(line: Line, power: string) => boolean} isWanted
 * @returns {Parts}
 */
function partsOf(preview, isWanted = () => true) {
  const parts = Object.entries(preview).map(([power, { lines }]) => {
    return /** @type {const} */ ([power, lines.filter((line) => isWanted(line, power))]);
  });
  return Object.fromEntries(parts.filter(([, lines]) => lines.length));
}

/** @param {Preview} preview */
function leftOut(preview) {
  const lines = Object.values(preview).flatMap((part) => part.left_out);
  if (!lines.length) return null;
  return h("div.warning", {}, "These would not stand, so they are left out:", h("pre", {}, lines.join("\n")));
}

/**
 * @param {Press} press
 * @param {string} key
 */
export async function attachTapped(press, key) {
  const { game } = press;
  const { phase } = game.state;
  const scratch = press.scratch(key);
  if (!(await scratch.flush())) return game.prompts.say("the server cannot be reached", { isFault: true });
  const preview = await askForPreview(game, scratch.texts());
  const body = leftOut(preview);
  if (body && !(await game.prompts.ask({ title: "Attach the rest?", body, yes: "Attach" }))) return;
  press.attach(key, { phase, parts: partsOf(preview) });
}

/**
 * @param {Press} press
 * @param {string} key
 * @returns {PanelView}
 */
export function tappingScreen(press, key) {
  const { game } = press;
  const scratch = press.scratch(key);
  const view = scratch.view({ warns: false });
  const hasNoOrders = !scratch.hasUnsaved && !Object.keys(scratch.texts()).length;
  const isEmpty = hasNoOrders && !press.hasTerms(key);
  const attach = () => isEmpty || attachTapped(press, key);
  const top = heading(
    `Proposal: ${titleOf(game, key)}`,
    "Back to the conversation",
    () => press.go(key),
    button("Attach", attach, { class: "primary", "aria-disabled": isEmpty }),
  );
  const pick = () => press.go(key, PICKING, { replace: true });
  const others =
    hasNoOrders &&
    h("div.row", {}, h("span.hint.grow", {}, "Tap orders and votes, or"), button("Pick from the sandbox", pick));
  const go = (/** @type {string} */ part) => () => press.go(key, part, { replace: true });
  const isOrdering = Boolean(view.map?.chosen?.length); // a unit's menu needs the room
  const isAboutEmbassies = game.state.phase.startsWith("W") && Boolean(game.scene.favor_svg);
  const terms = !isOrdering && [
    isAboutEmbassies && isWithBot(game, key) && h("p.hint", {}, "In Winter a bot bargains only over embassies."),
    h("div.row", {}, button("Leave empty…", go(EMPTYING)), button("A front against…", go(SIDING))),
    termsList(game, press.terms(key)),
  ];
  const map = view.map && { ...view.map, caption: view.map.caption ?? "A proposal: tap any unit" };
  return { ...view, content: h("div", { key: "tapping" }, top, others, terms, view.content), map, size: "half" };
}

/**
 * Draws the sandbox's orders to pick from. Nothing is ticked at first, since they are the player's secret.
 * @param {Press} press
 * @param {string} key
 * @returns {PanelView}
 */
export function pickingScreen(press, key) {
  const { game, picked } = press;
  const texts = press.sources.sandbox.texts();
  const answer = Object.keys(texts).length ? previewOf(game, texts) : { value: {} };
  const preview = answer.value ?? {};
  const lineName = (/** @type {Line} */ line, /** @type {string} */ power) => `${power} ${line.order}`;
  const { names } = picked.value;
  const offered = partsOf(preview);
  const parts = partsOf(preview, (line, power) => names.includes(lineName(line, power)));
  const isEmpty = !Object.keys(parts).length;

  const tick = (/** @type {Line} */ line, /** @type {string} */ power) => {
    const name = lineName(line, power);
    const checked = names.includes(name);
    const onchange = () => picked.set({ names: checked ? names.filter((other) => other !== name) : [...names, name] });
    return h("label.tick", {}, h("input", { type: "checkbox", checked, onchange }), h("span", {}, lineWords(line)));
  };
  const attach = () => isEmpty || press.attach(key, { phase: game.state.phase, parts });
  const hint = Object.keys(offered).length
    ? "Tick what the message is to carry. The rest stays secret."
    : "The sandbox has no orders for this phase.";
  const top = heading(
    "From the sandbox",
    "Back to the map",
    () => press.go(key, TAPPING, { replace: true }),
    button("Attach", attach, { class: "primary", "aria-disabled": isEmpty }),
  );
  const body = answer.value
    ? [h("p.hint", {}, hint), partsList(game, offered, tick), leftOut(preview)]
    : waiting(answer);
  return {
    content: h("div", { key: "picking" }, top, body),
    map: previewMap(game, preview, "The sandbox"),
    size: "half",
  };
}
