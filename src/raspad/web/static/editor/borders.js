// One province's borders: their lines, their list, and adding, changing and removing them.
import { Answers } from "../lib/answers.js";
import { h } from "../lib/dom.js";
import { button, select, waiting } from "../lib/widgets.js";
import { endsFrom, provinceOf } from "./board.js";
import { looksOf, PASSAGES, tagOf, wordsOf } from "./border_looks.js";
import { byName, tick } from "./pieces.js";
import { swatch } from "./symbols.js";

/** @import { Schemas } from "../types.js" */
/** @import { Board, Border } from "./board.js" */
/** @import { Tap } from "./canvas.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Line } from "./symbols.js" */
/** @typedef {Schemas["EditorBorderChoiceReply"]} Choice */

/**
 * @param {Board} board
 * @param {Border} border
 * @returns {Line | undefined} nothing until both its ends are on the picture
 */
export function lineOf(board, border) {
  const [from, to] = [board.end(border.a), board.end(border.b)];
  return from && to && { id: `${border.a}-${border.b}`, from, to, looks: looksOf(border), tag: tagOf(border) };
}

export class Borders {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.answers = new Answers(editor.store);
    /** `open` is the other province of the pair whose choices show. */
    this.part = editor.store.part("borders", { open: "" });
  }

  close() {
    this.part.set({ open: "" });
  }

  /**
   * @param {Board} board
   * @param {string} id
   * @returns {Line[]}
   */
  lines(board, id) {
    const doubts = doubtsWithNoBorder(board, id).flatMap((other) => {
      const [from, to] = [board.point(id), board.point(other)];
      return from && to ? { id: `${id}-${other}`, from, to, looks: ["doubt"], tag: "?" } : [];
    });
    const lines = [...doubts, ...board.bordersOf(id).flatMap((border) => lineOf(board, border) ?? [])];
    for (const line of lines) if (farEnd(line, id) === this.part.value.open) line.looks.push("open");
    return withSharedTags(lines);
  }

  /**
   * @param {Board} board
   * @param {string} id
   * @param {Tap} target
   */
  tap(board, id, { point, line }) {
    const other = line ? farEnd(line, id) : provinceOf(point?.id ?? id);
    if (other === id) return this.close();
    return line || board.neighbours(id).has(other) ? this.part.set({ open: other }) : this.#add(id, other);
  }

  /**
   * Adds the likeliest border, unless that means guessing a coast.
   * @param {string} id
   * @param {string} other
   */
  async #add(id, other) {
    const choices = await this.#choices(id, other);
    this.part.set({ open: other });
    if (!choices.length || choices.some(namesACoast)) return;
    await this.editor.insist({ kind: "set_border", a: id, b: other }, "Change it");
  }

  /**
   * @param {string} a
   * @param {string} b
   */
  #choices(a, b) {
    return this.editor.session.api.call("get", "/api/editor/border-choices", { query: { a, b } });
  }

  /**
   * @param {Board} board
   * @param {string} id
   */
  list(board, id) {
    const { open } = this.part.value;
    const known = new Set([...board.neighbours(id), ...doubtsWithNoBorder(board, id)]);
    const listed = new Set(known);
    if (board.has(open) && open !== id) listed.add(open);
    const rest = [...board.provinces.keys()].filter((other) => other !== id && !known.has(other));
    const pick = (/** @type {string} */ other) => this.part.set({ open: other });
    return [
      !listed.size && h("p", {}, "It has no borders yet."),
      h(
        "ul",
        { "aria-label": "Borders" },
        byName(board, [...listed]).map(([other]) => this.#pair(board, id, other)),
      ),
      select("Add a border", [["", "Add a border…"], ...byName(board, rest)], rest.includes(open) ? open : "", pick),
    ];
  }

  /**
   * Draws the list item for two provinces. A pair can have a border on each of two coasts, or none.
   * @param {Board} board
   * @param {string} id
   * @param {string} other
   */
  #pair(board, id, other) {
    const isOpen = other === this.part.value.open;
    const isDoubtful = board.provinces.get(id)?.doubts.includes(other);
    const borders = board.bordersOf(id).filter((border) => border.provinces.includes(other));
    /** @type {(name: string, looks: string[], words: string) => import("../lib/dom.js").View} */
    const named = (name, looks, words) =>
      button(
        [swatch(looks), h("span", {}, name), h("span.hint", {}, isDoubtful && h("b.bad", {}, "doubtful · "), words)],
        () => this.part.set({ open: isOpen ? "" : other }),
        { class: "named", "aria-expanded": isOpen },
      );
    const rows = borders.map((border) => {
      const [near, far] = endsFrom(border, id);
      const name = near === id ? board.name(far) : `${board.name(far)}, from ${near}`;
      const remove = () => this.editor.insist({ kind: "remove_border", a: border.a, b: border.b }, "Remove it");
      const keys = isOpen && borders.length === 1 && "Delete";
      const properties = { class: "quiet", "aria-label": `Remove the border with ${name}`, "aria-keyshortcuts": keys };
      return h("div.item", {}, named(name, looksOf(border), wordsOf(border)), button("✕", remove, properties));
    });
    const add = { class: "quiet", "aria-label": `Add a border with ${board.name(other)}` };
    const none = [named(board.name(other), ["doubt"], "no border"), button("+", () => this.#add(id, other), add)];
    const drawn = (/** @type {HTMLElement} */ element) => {
      if (isOpen && !element.dataset.seen) element.scrollIntoView({ block: "nearest" });
      element.dataset.seen = isOpen ? "yes" : "";
    };
    return h(
      "li",
      { key: other, class: isOpen && "open", drawn },
      rows.length ? rows : h("div.item", {}, none),
      isOpen && this.#changing(board, id, other, borders),
    );
  }

  /**
   * @param {Board} board
   * @param {string} id
   * @param {string} other
   * @param {Border[]} borders
   */
  #changing(board, id, other, borders) {
    const answer = this.answers.get([id, other], () => this.#choices(id, other), board.reply.revision);
    if (!answer.value) return h("div.row.passages", {}, waiting(answer));
    const set = (/** @type {Choice & {crossing?: boolean}} */ border) =>
      this.editor.insist({ kind: "set_border", ...border }, "Change it");
    const choices = answer.value.toSorted((one, next) => wordsFor(one).localeCompare(wordsFor(next)));
    const buttons = choices.map((choice) =>
      button(wordsFor(choice), () => set(choice), { "aria-pressed": borders.some((each) => isSame(each, choice)) }),
    );
    const crossings = borders.map(({ a, b, by, crossing }) =>
      tick(borders.length > 1 ? `Crossing ${a}–${b}` : "Crossing", crossing, (wanted) =>
        set({ a, b, by, crossing: wanted }),
      ),
    );
    const none = !choices.length && h("p.hint", {}, "No unit could cross between these two.");
    return h("div.row.passages", {}, buttons, crossings, none);
  }
}

/**
 * @param {Board} board
 * @param {string} id
 */
function doubtsWithNoBorder(board, id) {
  const neighbours = board.neighbours(id);
  return board.provinces.get(id)?.doubts.filter((other) => !neighbours.has(other)) ?? [];
}

/**
 * Gives the topmost of two overlapping lines the tags of both.
 * The borders of two coasts lie along one line until the coasts are placed.
 * @param {Line[]} lines
 */
function withSharedTags(lines) {
  const course = (/** @type {Line} */ line) => [line.from.id, line.to.id].sort().join();
  return lines.map((line) => {
    const together = lines.filter((each) => course(each) === course(line));
    return { ...line, tag: line === together.at(-1) ? together.map((each) => each.tag).join(", ") : "" };
  });
}

/**
 * @param {Line} line
 * @param {string} id the province at its near end
 */
function farEnd({ from, to }, id) {
  return provinceOf(provinceOf(from.id) === id ? to.id : from.id);
}

/** @param {Choice} choice */
function namesACoast({ a, b }) {
  return a !== provinceOf(a) || b !== provinceOf(b);
}

/** @param {Choice} choice */
function wordsFor({ a, b, by }) {
  return [PASSAGES[by].words, ...[a, b].filter((end) => end !== provinceOf(end))].join(", ");
}

/**
 * @param {Border} border
 * @param {Choice} choice
 */
function isSame(border, { a, b, by }) {
  return border.by === by && [a, b].includes(border.a) && [a, b].includes(border.b);
}
