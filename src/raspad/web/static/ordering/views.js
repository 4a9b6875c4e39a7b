// A picker's part of a panel: whether all is saved, what went wrong, and the rows or the open card.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button, waiting, withValue } from "../lib/widgets.js";
import { count, listed, sentence } from "../lib/words.js";
import { card } from "./card.js";
import { questionCards, wayToQuestions } from "./questions.js";
import { aheadRows, unitRows, voteRows } from "./rows.js";
import { lostLines } from "./troubles.js";

/** @import { Scene } from "../types.js" */
/** @import { OrderPicker } from "./picker.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Trouble } from "./troubles.js" */

const LONGEST_SHEET = 20_000;

/**
 * @param {OrderPicker} picker
 * @param {Scene} scene
 * @param {{ahead: boolean, warns?: boolean}} options whether orders can be sent ahead from here, and omissions matter
 */
export function pickerView(picker, scene, { ahead, warns = true }) {
  const { sheet } = picker;
  if (picker.openSlot) return card(picker);
  const parts = [
    sheet.troubles.map((trouble) => troubleCard(sheet, trouble)),
    questionCards(sheet),
    sheet.reply || sheet.hasUnsaved ? unitRows(picker, scene) : waiting(sheet),
    warns && sheet.reply?.warnings.map((words) => h("p.warning", {}, withTerms(sentence(words)))),
    voteRows(picker),
    ahead && aheadRows(picker),
    (sheet.reply || sheet.text) && typing(sheet),
    wayToQuestions(sheet),
  ];
  // Each part has an element to itself, so that one's growing never moves another and takes its focus.
  const boxed = parts.map((part) => h("div", {}, part));
  return h("div.desk", { key: `picker ${sheet.source.name}` }, boxed);
}

/** @param {Sheet} sheet */
function typing(sheet) {
  const field = h("textarea", {
    rows: Math.min(12, Math.max(3, sheet.text.split("\n").length + 1)),
    value: sheet.text,
    spellcheck: "false",
    autocapitalize: "off",
    maxlength: LONGEST_SHEET,
    placeholder: "One order to a line",
    oninput: withValue((text) => sheet.type(text)),
    drawn: holdStill,
  });
  return h("label.typed", {}, "Orders as text", field);
}

/** @type {WeakMap<HTMLElement, number>} */
const offsets = new WeakMap();

/**
 * Rows come and go above the box as one types.
 * @param {HTMLElement} field
 */
function holdStill(field) {
  const panel = field.closest("#panel");
  if (!panel) return;
  const offset = field.getBoundingClientRect().top + panel.scrollTop;
  if (field === document.activeElement) panel.scrollTop += offset - (offsets.get(field) ?? offset);
  offsets.set(field, offset);
}

/**
 * @param {Sheet} sheet
 * @param {Trouble} trouble
 */
export function troubleCard(sheet, trouble) {
  const properties = { key: trouble.name, role: "group", "aria-label": "Not saved" };
  const mine = lostLines(trouble).join("\n") || "no order";
  if (!trouble.slot || trouble.phase !== sheet.source.phase()) {
    return h(
      "div.card.trouble",
      properties,
      h("p", {}, h("b", {}, "This was not saved: "), withTerms(`${trouble.why ?? "it had been changed elsewhere"}.`)),
      h("pre", {}, mine),
      h(
        "div.row.end",
        {},
        button("Dismiss", () => sheet.settle(trouble)),
      ),
    );
  }
  const saved = sheet.slots.get(trouble.slot)?.texts.join("\n") || "no order";
  return h(
    "div.card.trouble",
    properties,
    h("p", {}, h("b", {}, "This was changed in two places."), " Which should stand?"),
    h(
      "div.choices",
      {},
      button(["Keep the saved one: ", h("b", {}, saved)], () => sheet.settle(trouble)),
      button(["Use the one from here: ", h("b", {}, mine)], () => sheet.settle(trouble, { insist: true })),
    ),
  );
}

/** @param {OrderPicker} picker */
function voidEntries(picker) {
  return picker.sheet.readSlots.flatMap((slot) => slot.entries.filter((entry) => entry.is_void));
}

/**
 * Lists the entries that count for less than they say, such as a vote past its cap.
 * @param {OrderPicker} picker
 */
function weakenedEntries(picker) {
  const entries = [...picker.sheet.slots.values()].flatMap((slot) => slot.entries);
  return entries.filter((entry) => entry.trouble && !entry.is_void);
}

/**
 * Draws the status line. It says "Saved" only when the server has confirmed all that is on screen.
 * @param {OrderPicker} picker
 */
export function status(picker) {
  const [tone, words] = statusOf(picker);
  return h(`span.grow.${tone}`, { id: "saved", role: "status" }, words);
}

/**
 * @param {OrderPicker} picker
 * @returns {[tone: string, words: string]}
 */
function statusOf(picker) {
  const { sheet } = picker;
  if (sheet.hasUnsaved && sheet.fault) {
    return [
      "bad",
      `Not saved yet. ${picker.game.store.device.isFull ? "Keep this page open" : "Kept here, and trying again"}.`,
    ];
  }
  if (sheet.hasUnsaved) return ["hint", "Saving…"];
  if (sheet.troubles.length) return ["bad", `${count(sheet.troubles.length, "change")} not saved`];
  if (!sheet.reply) return ["hint", "Loading…"];
  if (sheet.reply.slots.length === 0) {
    return ["hint", picker.menusOf("order").length ? "Tap the map or a row to order" : "Nothing is ordered"];
  }
  const voids = voidEntries(picker).length;
  const units = picker.menusOf("order").filter((menu) => !menu.is_adjustment);
  const idle = units.filter((menu) => picker.entries(menu.slot).length === 0).length;
  const warnings = sheet.reply.warnings.length + weakenedEntries(picker).length;
  const questions = sheet.questions.length;
  const remarks = [
    questions > 0 && count(questions, "question"),
    voids > 0 && `${voids} void`,
    idle > 0 && `${idle} to order`,
    warnings > 0 && count(warnings, "warning"),
  ].filter((remark) => remark !== false);
  return [voids || questions ? "bad" : "good", remarks.length ? `Saved, with ${listed(remarks)}` : "Saved"];
}
