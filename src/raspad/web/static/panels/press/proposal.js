// A proposal as its reader sees it: in words, drawn on the map, and to be taken up.

import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { badge, button, waiting } from "../../lib/widgets.js";
import { listed } from "../../lib/words.js";
import { status } from "../../ordering/views.js";
import { me, nameOf, phaseTitle } from "./people.js";
import { heading } from "./pieces.js";
import { textsOf } from "./unsent.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { MapView } from "../../game/stage.js" */
/** @import { Content } from "../../lib/dom.js" */
/** @import { Schemas } from "../../types.js" */
/** @import { Message } from "./mail.js" */
/** @import { Parts, Proposal, Terms } from "./unsent.js" */
/** @import { Press } from "./press.js" */
/** @typedef {Schemas["ProposedLineReply"]} Line */
/** @typedef {Record<string, Schemas["ProposedPartReply"]>} Preview */

/** In the address, it is followed by the id of the message whose proposal is drawn. */
export const DRAWN = "drawn-";

/** @param {Line} line */
export function lineWords({ points, words }) {
  return [points > 0 && h("b", {}, `Vote, ${points} DP: `), words];
}

/**
 * Draws each power's part of a proposal, the reader's own first.
 * @param {Game} game
 * @param {Parts} parts
 * @param {(line: Line, power: string) => Content} show
 */
export function partsList(game, parts, show = lineWords) {
  const powers = new Set([...game.mine.filter((power) => power in parts), ...Object.keys(parts)]);
  return [...powers].map((power) => {
    const lines = parts[power].map((line) => h("li", {}, show(line, power)));
    return h("div.part", { key: power }, badge(game.power(power)), h("ul", {}, lines));
  });
}

/**
 * @param {Game} game
 * @param {Terms} terms
 */
export function termsList(game, { empty = [], against }) {
  const places = empty.length > 0 && listed(empty.map((id) => game.placeName(id)));
  const foe = against && game.power(against).name;
  return [
    places && h("p.term", {}, h("b", {}, `Leave ${places} empty.`), " Neither of us moves there."),
    foe && h("p.term", {}, h("b", {}, `A front against ${foe}.`), ` Neither of us attacks the other, or helps ${foe}.`),
  ];
}

/**
 * @param {Game} game
 * @param {Proposal} proposal
 * @param {Content} body
 */
export function proposalCard(game, proposal, body = partsList(game, proposal.parts)) {
  const title = h("b.kind", {}, `Proposal for ${phaseTitle(game, proposal.phase)}`);
  return h("div.proposal", {}, title, termsList(game, proposal), body);
}

/**
 * @param {Press} press
 * @param {Message} message
 */
export function carriedProposal(press, message) {
  const { phase, proposal: parts, empty, against } = message;
  if (!parts) return null;
  const proposal = { phase, parts, empty, against };
  const hasPlaces = Object.keys(parts).length > 0 || empty.length > 0;
  if (!press.isOpen(phase) || !hasPlaces) return proposalCard(press.game, proposal);
  const show = () => press.go(message.conversation, DRAWN + message.id);
  const actions = h("div.row", {}, button("Show on the map", show, { "data-heir": true }), taking(press, message));
  return proposalCard(press.game, proposal, [comparedParts(press, parts), actions]);
}

/**
 * Finds what the reader has ordered, or voted, for the unit that a line of their own part is about.
 * @param {Press} press
 * @param {Line} line
 * @param {string} power
 */
function ownEntry({ game, sources }, line, power) {
  if (!game.mine.includes(power)) return undefined;
  const kind = line.points > 0 ? "vote" : "order";
  const slots = [...sources.orders.picker(power).sheet.slots.values()];
  return slots.find((slot) => slot.kind === kind && slot.at === line.at)?.entries[0];
}

/**
 * Draws the parts beside the reader's present orders, so that taking a part changes no order unseen.
 * @param {Press} press
 * @param {Parts} parts
 */
function comparedParts(press, parts) {
  return partsList(press.game, parts, (line, power) => {
    const own = ownEntry(press, line, power);
    if (!own) return lineWords(line);
    if (own.text !== line.order) return [lineWords(line), h("span.remark.hint", {}, `In place of your ${own.text}`)];
    const remark = own.is_void
      ? h("span.remark.bad", {}, withTerms(`In your orders. ${own.trouble}`))
      : h("span.remark.good", {}, "In your orders");
    return [lineWords(line), remark];
  });
}

/**
 * Whether the reader's orders lack any of their own part.
 * @param {Press} press
 * @param {Parts} parts
 */
export function isUntaken(press, parts) {
  const lacks = (/** @type {string} */ power) =>
    parts[power]?.some((line) => ownEntry(press, line, power)?.text !== line.order);
  return press.game.mine.some(lacks);
}

/**
 * Finds the answer to this message, whether it has arrived or is on its way.
 * @param {Press} press
 * @param {Message} message
 */
export function answerTo(press, { id, conversation }) {
  const sent = press.mail.threads.value[conversation]?.messages ?? [];
  const sending = press.unsent.letters.filter((letter) => !letter.refusal);
  const answers = [...sent, ...sending].map(({ answer }) => answer).filter((answer) => answer?.to === id);
  return answers.find((answer) => !answer?.yes) ?? answers[0]; // in a group, one No refuses it
}

/**
 * Draws the button that takes a part or, once there is nothing left to take, how the reader's orders stand.
 * @param {Press} press
 * @param {Message} message
 */
function taking(press, message) {
  const parts = message.proposal ?? {};
  const powers = press.game.mine.filter((power) => power in parts);
  if (!powers.length) return null;
  const pickers = powers.map((power) => press.sources.orders.picker(power));
  const unsettled = pickers.find(({ sheet }) => sheet.hasUnsaved || !sheet.reply);
  if (!unsettled && isUntaken(press, parts)) {
    const take = () => press.take(parts);
    if (answerTo(press, message)?.yes !== false) return button("Take my part", take, { class: "primary" });
    return [h("b.bad", {}, "Refused"), button("Order it anyway", take, { class: "quiet" })];
  }
  const state = status(unsettled ?? pickers[0]);
  return h(state.tag, { ...state.properties, id: undefined }, state.children); // there may be several on the screen
}

/**
 * @param {Game} game
 * @param {Record<string, string>} proposal a text for each power
 */
export function askForPreview(game, proposal) {
  return game.api.call("post", "/api/games/{id}/press/proposal", { body: { phase: game.state.phase, proposal } });
}

/**
 * @param {Game} game
 * @param {Record<string, string>} texts
 */
export function previewOf(game, texts) {
  return game.answers.get(["proposal", game.state.turn, texts], () => askForPreview(game, texts));
}

/**
 * @param {Game} game
 * @param {Preview} preview
 * @param {string} caption
 * @param {string[]} empty the provinces to be left so
 * @returns {MapView}
 */
export function previewMap(game, preview, caption, empty = []) {
  const parts = Object.values(preview);
  const places = [...parts.flatMap((part) => part.lines.map((line) => line.at)), ...empty];
  return {
    scene: game.scene,
    overlays: parts.map((part) => part.overlay),
    chosen: empty,
    caption,
    isMakeBelieve: true,
    follow: { key: `proposal ${places}`, places },
  };
}

/**
 * @param {Press} press
 * @param {string} key
 * @param {number} id
 * @returns {PanelView}
 */
export function drawnScreen(press, key, id) {
  const { game } = press;
  const { thread, fault, isReaching } = press.mail.thread(key, id);
  const message = thread?.messages.find((each) => each.id === id);
  const goBack = () => press.go(key, String(id));
  const screen = (/** @type {string} */ title, /** @type {Content} */ body) =>
    h("div", { key: "drawn" }, heading(title, "Back to the conversation", goBack), body);
  if (!message?.proposal) {
    const isMissing = thread && !isReaching && !fault;
    return { content: screen("Proposal", isMissing ? h("p", {}, "It is not here.") : waiting({ fault })) };
  }

  const { phase, proposal: parts, empty, against } = message;
  const title = message.from === me(game) ? "Your proposal" : `${nameOf(game, message.from)} proposes`;
  if (!press.isOpen(phase)) return { content: screen(title, proposalCard(game, { phase, parts, empty, against })) };
  const preview = previewOf(game, textsOf(parts));
  const take = taking(press, message);
  const body = [
    preview.fault && waiting(preview),
    termsList(game, message),
    comparedParts(press, parts),
    take && h("div.row.footline", {}, h("span.hint.grow", {}, "Nobody is told if you take it."), take),
  ];
  const map = preview.value && previewMap(game, preview.value, "A proposal, not your orders", empty);
  return { content: screen(title, body), map, size: "half", onEscape: goBack };
}
