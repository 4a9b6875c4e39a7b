// A sheet as rows: a unit, embassy, vote or ranked list to each.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button, select, waiting } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Scene } from "../types.js" */
/** @import { Menu } from "./builder.js" */
/** @import { OrderPicker } from "./picker.js" */
/** @import { Slot } from "./sheet.js" */

/**
 * @param {OrderPicker} picker
 * @param {Scene} scene
 */
export function unitRows(picker, scene) {
  if (!picker.menus().value) return waiting(picker.menus());
  const menus = picker.menusOf("order");
  const strays = strayRows(picker, menus, ["order", "unread"]);
  const due = scene.due.find((row) => row.power === picker.power)?.what;
  const isMovement = menus.length > 0 && scene.phase.endsWith("M");
  return [
    h("h2", {}, isMovement ? "Units" : (due ?? "Nothing is due")),
    h("ul.slots", {}, [...menus.map((menu) => menuRow(picker, menu)), ...strays]),
  ];
}

/** @param {OrderPicker} picker */
export function voteRows(picker) {
  const { game, sheet, votable } = picker;
  const votes = slotsOf(picker, ["vote"]);
  if (!sheet.reply || (votable.length === 0 && votes.length === 0)) return null;
  const { left, allotment, caps_left } = sheet.reply.dp;
  const caps = game.variant.nuclear.map((power) => `${power.name} ${caps_left[power.id]}`);
  /** @type {[string, string][]} */
  const units = votable.map((place) => [place, game.placeName(place)]);
  units.sort((one, other) => one[1].localeCompare(other[1]));
  const { voteFor } = picker.screen.value;
  const picked = votable.includes(voteFor) ? voteFor : (units[0]?.[0] ?? "");
  const rows = votes.map((slot) => row(picker, slot.slot, game.placeName(slot.at), votable.includes(slot.at)));
  return [
    h("h2", {}, withTerms(`Votes: ${left} of ${allotment} DP left`)),
    h("ul.slots", {}, rows),
    units.length > 0 && [
      h(
        "div.row",
        {},
        select("Neutral unit", units, picked, (place) => picker.screen.set({ voteFor: place })),
        button("Vote", () => picker.open(`vote:${picked}`)),
      ),
      h(
        "p.hint",
        {},
        withTerms("Or tap a neutral unit on the map."),
        game.variant.favor && withTerms(` DP that Favor still allows: ${caps.join(", ")}.`),
      ),
    ],
  ];
}

/** @param {OrderPicker} picker */
export function aheadRows(picker) {
  const menus = [...picker.menusOf("retreats"), ...picker.menusOf("winter")];
  const sent = slotsOf(picker, ["retreats", "winter"]);
  if (menus.length === 0 && sent.length === 0) return null;
  const { isAheadOpen } = picker.screen.value;
  const shown = menus.filter((menu) => isAheadOpen || picker.entries(menu.slot).length > 0);
  const rows = shown.map((menu) =>
    row(picker, menu.slot, `${menu.kind === "retreats" ? "If dislodged" : "Next Winter"}: ${menu.title}`, true),
  );
  const turn = () => picker.screen.set({ isAheadOpen: !isAheadOpen });
  return [
    h("h2", {}, "Sent ahead"),
    h("ul.slots", {}, [...rows, ...strayRows(picker, menus, ["retreats", "winter"])]),
    h("div.row", {}, button("Rank retreats and builds", turn, { "aria-expanded": isAheadOpen })),
  ];
}

/**
 * @param {OrderPicker} picker
 * @param {Slot["kind"][]} kinds
 */
function slotsOf(picker, kinds) {
  return picker.sheet.readSlots.filter((slot) => kinds.includes(slot.kind) && slot.entries.length > 0);
}

/**
 * Draws rows for what was typed and has no menu.
 * @param {OrderPicker} picker
 * @param {Menu[]} menus
 * @param {Slot["kind"][]} kinds
 */
function strayRows(picker, menus, kinds) {
  const strays = slotsOf(picker, kinds).filter((slot) => !menus.some((menu) => menu.slot === slot.slot));
  return strays.map((slot) => row(picker, slot.slot, slot.kind === "unread" ? "Not read" : "", false));
}

/**
 * @param {OrderPicker} picker
 * @param {Menu} menu
 */
function menuRow(picker, menu) {
  return row(picker, menu.slot, menu.title, true, menu.is_adjustment ? "Tap to choose" : "No order yet");
}

/**
 * @param {OrderPicker} picker
 * @param {string} name
 * @param {string} title
 * @param {boolean} hasCard
 */
function row(picker, name, title, hasCard, whenEmpty = "Nothing ranked") {
  const entries = picker.entries(name);
  const isUnsaved = Boolean(picker.sheet.slots.get(name)?.route);
  const lines = entries.map((entry) => [
    h(
      "span.given",
      { class: entry.is_void && "void" },
      entry.is_void && h("span.mark", {}, "Void"),
      h("b", {}, entry.text),
      isUnsaved && h("small", {}, " not saved yet"),
    ),
    entry.words && h("small", {}, sentence(entry.words)),
  ]);
  const isTitleSaid = entries.some((entry) => sentence(entry.words).includes(title));
  const content = [
    !isTitleSaid && h("span.title", {}, title),
    entries.length ? lines : h("span.given.hint", {}, whenEmpty),
  ];
  const isHeir = picker.lastSlot === name;
  const label = `Remove ${entries.map((entry) => entry.text).join(", ")}`;
  return h(
    "li",
    {
      key: name,
      "data-slot": name,
      drawn: isHeir && revealOnce,
      class: entries.some((entry) => entry.is_void) && "has-void",
    },
    hasCard
      ? button(content, () => picker.open(name), { class: "slot", "data-heir": isHeir })
      : h("div.slot", {}, content),
    entries.length > 0 && button("×", () => picker.remove(name), { class: "quiet", "aria-label": label }),
    troubles(entries),
  );
}

/**
 * Draws a row's warnings. They hold links, so they stand beneath the row's button and not within it.
 * @param {Slot["entries"]} entries
 */
function troubles(entries) {
  return entries.map(({ text, trouble }) => {
    const which = entries.length > 1 && h("b", {}, `${text}: `);
    return trouble && h("small.bad", {}, which, withTerms(sentence(trouble)));
  });
}

const revealed = new WeakSet();

/**
 * Scrolls a row into view when its card closes, to show what became of the order.
 * @param {HTMLElement} element
 */
function revealOnce(element) {
  if (!revealed.has(element)) element.scrollIntoView({ block: "nearest" });
  revealed.add(element);
}
