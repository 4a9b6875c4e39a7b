// One conversation: its messages, those on their way, and the box to write in.
import { h } from "../../lib/dom.js";
import { button, form, waiting, withValue } from "../../lib/widgets.js";
import { count, moment, sentence } from "../../lib/words.js";
import { answering } from "./answering.js";
import { emblem, isWithBot, markedName, me, NOTES, PUBLIC, phaseTitle, titleOf, whyClosed } from "./people.js";
import { heading } from "./pieces.js";
import { carriedProposal, proposalCard } from "./proposal.js";
import { TAPPING } from "./proposing.js";

/** @import { Message, Thread } from "./mail.js" */
/** @import { Letter } from "./unsent.js" */
/** @import { Press } from "./press.js" */

const LONGEST_TEXT = 4000;
const TALLEST_BOX = 6; // lines

/**
 * @param {Press} press
 * @param {string} key
 * @param {number} [sought] the id of the message to open at
 */
export function conversationScreen(press, key, sought) {
  const { game, mail, scroller } = press;
  const { thread, fault, isReaching } = mail.thread(key, sought);
  const isReady = thread && !(sought && thread.hasOlder && thread.messages[0].id > sought);
  const arrived = new Set(thread?.messages.map((message) => message.key));
  const letters = press.unsent.letters.filter((letter) => letter.conversation === key && !arrived.has(letter.key));
  const unseen = mail.unseen(key);
  const isEmpty = !thread?.messages.length && !letters.length;
  const isIntroduced = isEmpty || (isWithBot(game, key) && !thread?.hasOlder); // a bot may be the first to write
  const earlier = () => mail.wantOlder(key);
  const log = h(
    "div.log",
    {
      key: isReady ? "ready" : "waiting",
      role: "log",
      "aria-label": "Messages",
      tabindex: 0,
      drawn: (/** @type {HTMLElement} */ element) => scroller.follow(element, (id) => mail.see(key, id)),
    },
    isReady && thread.hasOlder && button(isReaching ? "Loading…" : "Earlier messages", earlier, { class: "earlier" }),
    isReady && isIntroduced && h("p.hint", { key: "who", class: isEmpty && "empty" }, whoReads(press, key)),
    isReady ? messages(press, thread, sought) : waiting({ fault }),
    letters.map((letter) => unsent(press, letter)),
  );
  const toUnseen = () => scroller.toMessage(unseen[0].id);
  const propose = press.canPropose(key) && button("Propose", () => press.go(key, TAPPING));
  return h(
    "div.conversation",
    { key: `with ${key}` },
    heading([emblem(game, key), titleOf(game, key)], "All conversations", () => press.go(), propose),
    log,
    h("div.below", {}, unseen.length > 0 && button(`${count(unseen.length, "new message")} ↓`, toUnseen)),
    me(game) && composer(press, key),
  );
}

/**
 * @param {Press} press
 * @param {string} key
 */
function whoReads({ game }, key) {
  if (key === PUBLIC) return "No public press yet. Every player and spectator can read it.";
  if (key === NOTES) return "Only your seat can read these notes.";
  if (isWithBot(game, key)) {
    return `A bot plays ${titleOf(game, key)}. It understands only proposals, and answers each with yes or no.`;
  }
  return `No messages yet. They are between you and ${titleOf(game, key)}.`;
}

/**
 * @param {Press} press
 * @param {Thread} thread
 * @param {number} [sought]
 */
function messages(press, thread, sought) {
  const firstUnread = thread.messages.find((message) => message.unread);
  const start = sought ?? firstUnread?.id;
  return thread.messages.flatMap((message, index) => {
    const { id, phase } = message;
    const views = [];
    if (phase !== thread.messages[index - 1]?.phase) {
      views.push(h("h3.divider", { key: `turn ${id}` }, phaseTitle(press.game, phase)));
    }
    if (message === firstUnread) views.push(h("p.divider.new", { key: "new" }, "New"));
    return [...views, bubble(press, message, { isStart: id === start, isSought: id === sought })];
  });
}

/**
 * @param {Press} press
 * @param {Message} message
 * @param {{isStart: boolean, isSought: boolean}} marks
 */
function bubble(press, message, { isStart, isSought }) {
  const { game } = press;
  const isMine = message.from === me(game);
  const own = message.by_program ? "Your program" : "You";
  const sender = isMine ? own : markedName(game, message.from, message.by_program);
  return h(
    "div.message",
    {
      key: message.id,
      class: isMine && "mine",
      style: `--colour: ${game.power(message.from).color}`,
      "data-id": message.id,
      "data-start": isStart,
      "data-sought": isSought,
    },
    h("pre", {}, message.text),
    carriedProposal(press, message),
    answering(press, message),
    h("small", {}, h("b", {}, sender), " · ", moment(message.sent)),
  );
}

/**
 * @param {Press} press
 * @param {Letter} letter
 */
function unsent(press, letter) {
  const { unsent } = press;
  const refusal = letter.refusal && [
    h("small.bad", {}, `Not sent: ${letter.refusal}.`),
    h(
      "div.row.end",
      {},
      button("Discard", () => unsent.remove(letter)),
      !letter.answer && button("Edit", () => press.takeBack(letter)),
    ),
  ];
  return h(
    "div.message.mine",
    { key: `letter ${letter.key}`, class: refusal ? "refused" : "sending" },
    h("pre", {}, letter.text),
    letter.proposal && proposalCard(press.game, letter.proposal),
    refusal || h("small", {}, unsent.isStuck ? "Sending when there is a connection…" : "Sending…"),
  );
}

/**
 * @param {Press} press
 * @param {string} key
 */
function composer(press, key) {
  const { game } = press;
  const { text } = press.draft(key);
  const closed = whyClosed(game, key);
  const isTooLong = text.length > LONGEST_TEXT;
  const send = () => isTooLong || press.send(key);
  const words = composerWords(press, key);
  const box = h("textarea", {
    "aria-label": "Message",
    placeholder: words.invitation,
    rows: Math.min(TALLEST_BOX, text.split("\n").length),
    value: text,
    oninput: withValue((typed) => press.write(key, { text: typed })),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      send();
    },
  });
  const sendButton = h(
    "button.primary",
    {
      "aria-disabled": isTooLong || !press.canSend(key),
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // so a phone's keyboard stays up
    },
    words.verb,
  );
  return form(
    send,
    { class: "composer" },
    closed && h("p.warning", {}, `${sentence(closed)}. You can still write to the GM.`),
    isTooLong && h("p.warning", {}, `Too long by ${count(text.length - LONGEST_TEXT, "character")}.`),
    game.store.device.isFull && h("p.warning", {}, "This browser's storage is full, so a reload would lose this."),
    key !== NOTES && game.state.press_notice && h("p.hint", {}, game.state.press_notice),
    attached(press, key),
    h("div.line", { key: "line" }, box, sendButton),
  );
}

/**
 * @param {Press} press
 * @param {string} key
 */
function attached(press, key) {
  const { proposal } = press.draft(key);
  if (!proposal) return null;
  const remove = () => press.detach(key);
  return [
    !press.isOpen(proposal.phase) && h("p.warning", {}, "This proposal's phase is over. Remove it, or make another."),
    h(
      "div.attached",
      {},
      proposalCard(press.game, proposal),
      button("×", remove, { class: "quiet", "aria-label": "Remove the proposal" }),
    ),
  ];
}

/**
 * @param {Press} press
 * @param {string} key
 */
function composerWords({ game }, key) {
  if (key === PUBLIC) return { invitation: "To everyone", verb: "Publish" };
  if (key === NOTES) return { invitation: "A note to yourself", verb: "Keep" };
  return { invitation: `To ${titleOf(game, key)}`, verb: "Send" };
}
