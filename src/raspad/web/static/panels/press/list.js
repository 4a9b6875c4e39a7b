// The list of conversations, the search of them, and the start of a group.
import { h } from "../../lib/dom.js";
import { button, form, waiting, withValue } from "../../lib/widgets.js";
import { sentence } from "../../lib/words.js";
import { PAGE } from "./mail.js";
import {
  correspondents,
  emblem,
  isWithBot,
  keyWith,
  markedName,
  me,
  NOTES,
  PUBLIC,
  phaseTitle,
  titleOf,
} from "./people.js";
import { heading, shortTime } from "./pieces.js";

/** @import { Schemas } from "../../types.js" */
/** @import { Message } from "./mail.js" */
/** @import { Press } from "./press.js" */

const LONGEST_SEARCH = 200;
const BEFORE_A_MATCH = 24; // characters
const LONGEST_PREVIEW = 120;

/** @param {Press} press */
export function listScreen(press) {
  const { game } = press;
  const { typed, asked } = press.search.value;
  const search = h("input", {
    type: "search",
    "aria-label": "Search the press",
    placeholder: "Search",
    maxlength: LONGEST_SEARCH,
    value: typed,
    oninput: withValue((text) => press.searchFor(text)),
  });
  const closed = game.state.press_closed;
  return h(
    "div",
    { key: "list" },
    h("div.row.topline", {}, search, me(game) && button("New group", () => press.go(undefined, "group"))),
    closed && h("p.warning", {}, `${sentence(closed)}.`, game.mine.length > 0 && " You can still write to the GM."),
    typed && asked ? matches(press, asked) : conversations(press),
  );
}

/** @param {Press} press */
function conversations(press) {
  const { game } = press;
  const answer = press.mail.conversations();
  if (!answer.value && !answer.fault && game.state.press.messages > 0) return waiting();
  const begun = new Map((answer.value ?? []).map((conversation) => [conversation.key, conversation]));
  const drafted = Object.keys(press.drafts.value).filter((key) => hasDraft(press, key));
  const posted = press.unsent.letters.map((letter) => letter.conversation);
  const pairs = correspondents(game).map((id) => keyWith(game, [id]));
  const keys = new Set([...begun.keys(), ...posted, ...drafted, PUBLIC, ...pairs, ...(me(game) ? [NOTES] : [])]);
  const rows = [...keys].map((key) => conversationRow(press, key, begun.get(key)));
  return [!answer.value && answer.fault && waiting(answer), h("ul.conversations", {}, rows)];
}

/**
 * @param {Press} press
 * @param {string} key
 */
function hasDraft(press, key) {
  const { text, proposal } = press.draft(key);
  return Boolean(text.trim() || proposal);
}

/**
 * @param {Press} press
 * @param {string} key
 * @param {Schemas["ConversationReply"]} [conversation]
 */
function conversationRow(press, key, conversation) {
  const { game } = press;
  const isJustRead = conversation && (press.mail.seen.value[key] ?? 0) >= conversation.newest;
  const unread = isJustRead ? 0 : (conversation?.unread ?? 0);
  const label = [
    emblem(game, key),
    h("span.name", {}, titleOf(game, key)),
    conversation && h("span.when", {}, shortTime(conversation.last.sent, game.now)),
    h("span.preview", {}, preview(press, key, conversation?.last)),
    unread > 0 && h("span.count", {}, unread, h("span.spoken", {}, " unread")),
  ];
  const properties = { "data-with": key, "data-heir": key === press.visit.value.last, class: unread > 0 && "unread" };
  return h(
    "li",
    { key },
    button(label, () => press.go(key), properties),
  );
}

/**
 * @param {Press} press
 * @param {string} key
 * @param {Message} [last]
 */
function preview(press, key, last) {
  const letters = press.unsent.letters.filter((letter) => letter.conversation === key);
  const refused = letters.find((letter) => letter.refusal);
  if (refused) return [h("b.bad", {}, "Not sent: "), refused.text];
  if (letters.length) return ["Sending: ", letters.at(-1)?.text];
  if (hasDraft(press, key)) return [h("span.bad", {}, "Draft: "), press.draft(key).text];
  if (last) return [speaker(press, last), last.proposal && "(Proposal) ", last.text.slice(0, LONGEST_PREVIEW)];
  if (key === PUBLIC) return "Everyone can read it";
  if (isWithBot(press.game, key)) return "A bot, which answers proposals";
  return key === NOTES && "Only your seat can read them";
}

/**
 * Names a message's sender, unless the conversation's name already does.
 * @param {Press} press
 * @param {Message} message
 */
function speaker({ game }, message) {
  if (message.conversation === NOTES) return "";
  if (message.from === me(game)) return "You: ";
  const name = markedName(game, message.from, message.by_program);
  return name === titleOf(game, message.conversation) ? "" : `${name}: `;
}

/**
 * @param {Press} press
 * @param {string} search
 */
function matches(press, search) {
  const { game } = press;
  const answer = press.mail.found(search);
  if (!answer.value) return waiting(answer);
  if (!answer.value.length) return h("p.hint", { role: "status" }, "No message has that.");
  const rows = answer.value.toReversed().map((message) => {
    const kind = message.proposal && "(Proposal) ";
    const label = [
      emblem(game, message.conversation),
      h("span.name", {}, titleOf(game, message.conversation)),
      h("span.when", {}, phaseTitle(game, message.phase)),
      h("span.preview", {}, speaker(press, message), kind, excerpt(message.text, search)),
    ];
    return h(
      "li",
      { key: message.id },
      button(label, () => press.go(message.conversation, String(message.id))),
    );
  });
  return [
    h("ul.conversations", { key: "matches" }, rows),
    rows.length === PAGE && h("p.hint", {}, `These are the latest ${PAGE}. Type more to find older ones.`),
  ];
}

/**
 * Shows a text from just before the search, or else before the first of its words that the text holds.
 * @param {string} text
 * @param {string} search
 */
function excerpt(text, search) {
  const [lowered, phrase] = [text.toLowerCase(), search.trim().toLowerCase()];
  const found = [phrase, ...phrase.split(/\s+/)].find((words) => lowered.includes(words));
  if (!found) return text;
  const start = lowered.indexOf(found);
  const from = Math.max(0, start - BEFORE_A_MATCH);
  const end = start + found.length;
  return [from > 0 && "…", text.slice(from, start), h("mark", {}, text.slice(start, end)), text.slice(end)];
}

/** @param {Press} press */
export function groupScreen(press) {
  const { game, group } = press;
  const { members } = group.value;
  const choices = correspondents(game).map((id) => {
    const isIn = members.includes(id);
    const onchange = () => group.set({ members: isIn ? members.filter((other) => other !== id) : [...members, id] });
    const dot = h("span.dot", { style: `--colour: ${game.power(id).color}` });
    return h("label", {}, h("input", { type: "checkbox", checked: isIn, onchange }), " ", dot, markedName(game, id));
  });
  const start = () => {
    group.set({ members: [] });
    press.go(keyWith(game, members), undefined, { replace: true });
  };
  return form(
    start,
    { key: "group" },
    heading("New group", "All conversations", () => press.go()),
    h("div.chips", { role: "group", "aria-label": "Members" }, choices),
    h("div.row.end", {}, h("button.primary", { disabled: !members.length }, "Start")),
  );
}
