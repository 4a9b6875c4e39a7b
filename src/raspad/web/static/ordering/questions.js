// The reader's questions about typed orders, each with its likely readings as buttons.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Prompts } from "../lib/prompts.js" */
/** @import { State } from "../types.js" */
/** @import { Question, Sheet } from "./sheet.js" */

/**
 * Counts the open questions about all of a seat's powers.
 * @param {State} state
 */
export function openQuestions(state) {
  return Object.values(state.you?.powers ?? {}).reduce((sum, power) => sum + power.questions, 0);
}

/** @param {Sheet} sheet */
export function questionCards(sheet) {
  const { questions } = sheet;
  const asWritten = questions.filter((question) => question.as_written);
  const confirm = button("Yes, these are my orders", () => sheet.confirm(asWritten), { class: "primary" });
  return [
    asWritten.length > 1 &&
      h("div.card.question", { key: "confirm" }, outcomes(asWritten), h("div.choices", {}, confirm)),
    questions.map((question) => questionCard(sheet, question)),
  ];
}

/**
 * Offers the way to the questions from the text box, since on a phone they are out of sight above it.
 * @param {Sheet} sheet
 */
export function wayToQuestions(sheet) {
  const { length } = sheet.questions;
  const show = () => document.querySelector(".card.question")?.scrollIntoView({ block: "center" });
  return length > 0 && h("div.row", {}, button(`See the ${length > 1 ? "questions" : "question"}`, show));
}

/**
 * Says what confirming would do with each line.
 * @param {Question[]} questions
 */
function outcomes(questions) {
  return questions.map(({ text, readings }) =>
    h("p", {}, readings.length ? ["Order ", h("b", {}, readings[0].text)] : `Ignore “${text}”`),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Question} question
 */
function questionCard(sheet, question) {
  const readings = question.readings.map(({ text, words }) =>
    button([h("b", {}, text), " ", h("small", {}, sentence(words))], () => sheet.answer(question, text)),
  );
  return h(
    "div.card.question",
    { key: question.id, role: "group", "aria-label": `Question about ${question.text}` },
    h("p", {}, "What do you mean by ", h("b", {}, `“${question.text}”`), "?"),
    h("p", {}, h("small", {}, withTerms(sentence(question.why)))),
    h(
      "div.choices",
      {},
      readings,
      button("This is not an order", () => sheet.answer(question, null)),
    ),
    readings.length === 0 && h("small.hint", {}, "Or correct it in the text below."),
  );
}

/**
 * Asks before going on with questions open. Resolves to whether to go on.
 * @param {Prompts} prompts
 * @param {Question[]} questions
 * @param {string} yes
 */
export async function mayGoOn(prompts, questions, yes) {
  if (questions.length === 0) return true;
  const lines = questions.map((question) => h("li", {}, question.text));
  const body = [h("p", {}, "Until you answer, these lines count for nothing."), h("ul", {}, lines)];
  return prompts.ask({ title: "A question is still open", body, yes, no: "Back to my orders" });
}
