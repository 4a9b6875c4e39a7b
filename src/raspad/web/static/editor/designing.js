// Designing: provinces, centres, homes, owners, units and powers.
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { provinceOf } from "./board.js";
import { legend } from "./border_looks.js";
import { lineOf } from "./borders.js";
import { byName, choice, field, heading, shortcutButton } from "./pieces.js";
import { playing } from "./playing.js";
import { Powers } from "./powers.js";
import { ProvinceForms } from "./province_forms.js";

/** @import { Board } from "./board.js" */
/** @import { Editor, Mode, ModeView } from "./editor.js" */
/** @import { Tap } from "./canvas.js" */
/** @import { Point } from "./symbols.js" */

/** @implements {Mode} */
export class Designing {
  title = "Design";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.part = editor.store.part("designing", { chosen: "", isJoining: false });
    this.forms = new ProvinceForms(editor, (id) => this.turnTo(id));
    this.powers = new Powers(editor);
  }

  /** @param {string} location */
  turnTo(location) {
    this.editor.borders.close();
    this.forms.drop();
    this.part.set({ chosen: provinceOf(location), isJoining: false });
  }

  /** @param {Board} board */
  named(board) {
    return board.has(this.part.value.chosen) ? this.part.value.chosen : "";
  }

  /**
   * @param {Board} board
   * @returns {ModeView}
   */
  view(board) {
    const { borders } = this.editor;
    const id = this.named(board);
    const isJoining = Boolean(id) && this.part.value.isJoining;
    const points = [...board.points().map((point) => pointWithPieces(board, point, id)), ...this.forms.points()];
    const others = board.reply.borders.filter((border) => !border.provinces.includes(id));
    const faint = others.flatMap((border) => lineOf(board, border) ?? []);
    const centre = board.point(id);
    return {
      content: [
        id ? this.#province(board, id, isJoining) : (this.forms.adding(board) ?? this.#invitation(board)),
        choice("Go to", [["", "…"], ...byName(board, [...board.provinces.keys()])], id, (each) => this.turnTo(each)),
        this.powers.view(board),
        playing(this.editor, board, false),
      ],
      legend: legend(board),
      scene: {
        points,
        lines: id ? borders.lines(board, id) : [],
        backdrop: faint.map((line) => ({ ...line, tag: "", looks: [...line.looks, "faint"] })),
        focus: centre && { key: `designing ${id}`, centre },
        isAiming: !id,
        tap: (target) => (isJoining || target.line ? borders.tap(board, id, target) : this.#tap(board, id, target)),
        drop: (point, spot) => (board.has(point.id) ? this.editor.place(point.id, spot) : this.forms.beginAt(spot)),
      },
      escape: () => (isJoining ? this.part.set({ isJoining: false }) : this.turnTo("")),
    };
  }

  /** @param {Board} board */
  #invitation({ reply }) {
    const change = (/** @type {{name?: string, victory?: number}} */ changes) =>
      this.editor.session.send({ kind: "change_variant", ...changes });
    return [
      h("h2.title", {}, "Design"),
      h("p", {}, "Click a province to change it, or an empty spot to add one."),
      h("p.hint", {}, "A large point is a centre, in its owner's colour. A ring marks a home, and a square a unit."),
      h(
        "div.pair",
        { key: "variant" },
        field("Variant", { type: "text", maxlength: 80 }, reply.name, (name) => change({ name })),
        field("VP to win", { type: "number", min: 1 }, `${reply.victory}`, (vp) => change({ victory: Number(vp) })),
      ),
    ];
  }

  /**
   * @param {Board} board
   * @param {string} chosen
   * @param {Tap} target
   */
  #tap(board, chosen, { spot, point }) {
    if (point && board.has(point.id)) return this.turnTo(point.id);
    if (chosen) this.turnTo("");
    this.forms.beginAt(spot);
  }

  /**
   * @param {Board} board
   * @param {string} id
   * @param {boolean} isJoining
   */
  #province(board, id, isJoining) {
    const join = () => this.part.set({ isJoining: !isJoining });
    const remove = () => this.editor.insist({ kind: "remove_province", province: id }, "Remove it");
    return [
      heading(board, id),
      !board.point(id) &&
        h(
          "p",
          {},
          button("Place it on the picture", () => this.editor.open("place", id)),
        ),
      this.forms.changing(board, id),
      h("h3", {}, "Borders"),
      h("div.row", {}, shortcutButton("Join to others", "J", join, { "aria-pressed": isJoining })),
      isJoining && h("p.hint", {}, "Click each province that it touches, then press the button again."),
      this.editor.borders.list(board, id),
      h("div.row", {}, button("Remove this province", remove)),
    ];
  }
}

/**
 * Returns a point that shows its province's centre, owner, home and unit.
 * @param {Board} board
 * @param {Point} point
 * @param {string} chosen
 * @returns {Point}
 */
function pointWithPieces(board, point, chosen) {
  const province = board.provinces.get(point.id);
  if (!province) return point;
  const { id, terrain, vp, owner, home, unit } = province;
  const colourOf = (/** @type {string | null} */ power) => board.powers.get(power ?? "")?.color;
  const looks = [...point.looks, "bare"];
  if (terrain === "sea") looks.push("sea");
  if (vp) looks.push("centre");
  if (id === chosen) looks.push("current");
  const piece = unit ? { letter: unit.label.charAt(0), colour: colourOf(unit.power) ?? "#ffffff" } : undefined;
  return { ...point, looks, colour: colourOf(owner), ring: colourOf(home), piece };
}
