// Under a proposal to or from a bot or a program: Yes and No, or how the answer stands.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { me, nameOf, phaseTitle, whyClosed } from "./people.js";
import { answerTo, isUntaken } from "./proposal.js";

/** @import { Message } from "./mail.js" */
/** @import { Press } from "./press.js" */

const AFTER_A_YES = "Yes changes none of your orders.";
const BOTS_REMEMBER = " The bot will remember whether you keep your word.";

/**
 * @param {Press} press
 * @param {Message} message
 */
export function answering(press, message) {
  const { game } = press;
  if (!message.proposal || !press.isOpen(message.phase)) return null;
  const answer = answerTo(press, message);
  if (answer?.yes && isUntaken(press, message.proposal)) {
    return h("p.warning", {}, "This is agreed, and your part is not in your orders.");
  }
  if (!answer && message.from === me(game)) return awaited(press, message);
  const waitsForYes = message.asks || (message.by_program && message.to?.length === 1);
  if (answer || !waitsForYes || whyClosed(game, message.conversation)) return null;
  return [
    h(
      "div.row.answers",
      { role: "group", "aria-label": `Your answer to ${nameOf(game, message.from)}` },
      button("Yes", () => press.answer(message, true), { class: "primary" }),
      button("No", () => press.answer(message, false)),
    ),
    h("p.hint", {}, `It is for ${phaseTitle(game, message.phase)} only. ${AFTER_A_YES}`, message.asks && BOTS_REMEMBER),
  ];
}

/**
 * @param {Press} press
 * @param {Message} message the reader's own
 */
function awaited({ game }, { conversation }) {
  const bot = conversation.split(",").find((member) => game.bots.includes(member));
  return bot && !whyClosed(game, conversation) && h("p.hint", {}, `${nameOf(game, bot)} is thinking it over…`);
}
