// A sheet as rows: a unit, embassy, vote or ranked list to each.
import { h } from "../lib/dom.js";
import { withTerms } from "../lib/terms.js";
import { button, select, waiting } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Scene } from "../types.js" */
/** @import { Menu } from "./builder.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Slot } from "./sheet.js" */

/**
 * @param {Desk} desk
 * @param {Scene} scene
 */
export function unitRows(desk, scene) {
  if (!desk.menus().value) return waiting(desk.menus());
  const menus = desk.menusOf("order");
  const strays = strayRows(desk, menus, ["order", "unread"]);
  const due = scene.due.find((row) => row.power === desk.power)?.what;
  const isMovement = menus.length > 0 && scene.phase.endsWith("M");
  return [
    h("h2", {}, isMovement ? "Units" : (due ?? "Nothing is due")),
    h("ul.slots", {}, [...menus.map((menu) => menuRow(desk, menu)), ...strays]),
  ];
}

/** @param {Desk} desk */
export function voteRows(desk) {
  const { game, sheet, votable } = desk;
  const votes = slotsOf(desk, ["vote"]);
  if (!sheet.reply || (votable.length === 0 && votes.length === 0)) return null;
  const { left, allotment, caps_left } = sheet.reply.dp;
  const caps = game.variant.nuclear.map((power) => `${power.name} ${caps_left[power.id]}`);
  /** @type {[string, string][]} */
  const units = votable.map((place) => [place, game.placeName(place)]);
  units.sort((one, other) => one[1].localeCompare(other[1]));
  const { voteFor } = desk.screen.value;
  const picked = votable.includes(voteFor) ? voteFor : (units[0]?.[0] ?? "");
  const rows = votes.map((slot) => row(desk, slot.slot, game.placeName(slot.at), votable.includes(slot.at)));
  return [
    h("h2", {}, withTerms(`Votes: ${left} of ${allotment} DP left`)),
    h("ul.slots", {}, rows),
    units.length > 0 && [
      h(
        "div.row",
        {},
        select("Neutral unit", units, picked, (place) => desk.screen.set({ voteFor: place })),
        button("Vote", () => desk.open(`vote:${picked}`)),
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

/** @param {Desk} desk */
export function aheadRows(desk) {
  const menus = [...desk.menusOf("retreats"), ...desk.menusOf("winter")];
  const sent = slotsOf(desk, ["retreats", "winter"]);
  if (menus.length === 0 && sent.length === 0) return null;
  const { isAheadOpen } = desk.screen.value;
  const shown = menus.filter((menu) => isAheadOpen || desk.entries(menu.slot).length > 0);
  const rows = shown.map((menu) =>
    row(desk, menu.slot, `${menu.kind === "retreats" ? "If dislodged" : "Next Winter"}: ${menu.title}`, true),
  );
  const turn = () => desk.screen.set({ isAheadOpen: !isAheadOpen });
  return [
    h("h2", {}, "Sent ahead"),
    h("ul.slots", {}, [...rows, ...strayRows(desk, menus, ["retreats", "winter"])]),
    h("div.row", {}, button("Rank retreats and builds", turn, { "aria-expanded": isAheadOpen })),
  ];
}

/**
 * @param {Desk} desk
 * @param {Slot["kind"][]} kinds
 */
function slotsOf(desk, kinds) {
  return [...desk.sheet.slots.values()].filter((slot) => kinds.includes(slot.kind) && slot.entries.length > 0);
}

/**
 * What was typed, and has no menu.
 * @param {Desk} desk
 * @param {Menu[]} menus
 * @param {Slot["kind"][]} kinds
 */
function strayRows(desk, menus, kinds) {
  const strays = slotsOf(desk, kinds).filter((slot) => !menus.some((menu) => menu.slot === slot.slot));
  return strays.map((slot) => row(desk, slot.slot, slot.kind === "unread" ? "Not read" : "", false));
}

/**
 * @param {Desk} desk
 * @param {Menu} menu
 */
function menuRow(desk, menu) {
  return row(desk, menu.slot, menu.title, true, menu.is_adjustment ? "Tap to choose" : "No order yet");
}

/**
 * @param {Desk} desk
 * @param {string} name
 * @param {string} title
 * @param {boolean} hasCard
 */
function row(desk, name, title, hasCard, whenEmpty = "Nothing ranked") {
  const entries = desk.entries(name);
  const isUnsaved = Boolean(desk.sheet.slots.get(name)?.route);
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
  const isHeir = desk.lastSlot === name;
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
      ? button(content, () => desk.open(name), { class: "slot", "data-heir": isHeir })
      : h("div.slot", {}, content),
    entries.length > 0 && button("×", () => desk.remove(name), { class: "quiet", "aria-label": label }),
    troubles(entries),
  );
}

/**
 * They hold links, so they stand beneath the row's button and not within it.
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
 * When a card closes, its row shows what became of the order.
 * @param {HTMLElement} element
 */
function revealOnce(element) {
  if (!revealed.has(element)) element.scrollIntoView({ block: "nearest" });
  revealed.add(element);
}
