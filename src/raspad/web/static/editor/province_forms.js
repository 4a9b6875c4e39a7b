// The forms that add a province and change one.
import { h } from "../lib/dom.js";
import { button, form, withValue } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { pixels } from "./board.js";
import { choice, field, tick } from "./pieces.js";

/** @import { Board, Province } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Spot } from "../../../draw/replay/shared/viewport.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Point } from "./symbols.js" */
/** @typedef {Province["terrain"]} Terrain */

/** @type {[Terrain, string][]} */
const TERRAINS = [
  ["inland", "Inland"],
  ["coast", "Coast"],
  ["sea", "Sea"],
  ["hybrid", "Coast that convoys"],
];
/** @type {[Schemas["EditorCoastReply"]["coast"], string][]} */
const COASTS = [
  ["nc", "North"],
  ["ec", "East"],
  ["sc", "South"],
  ["wc", "West"],
];
const BLANK = { spot: /** @type {Spot | null} */ (null), name: "", code: "" };

export class ProvinceForms {
  #wantsFocus = false;

  /**
   * @param {Editor} editor
   * @param {(id: string) => void} onAdded
   */
  constructor(editor, onAdded) {
    this.editor = editor;
    this.onAdded = onAdded;
    this.draft = editor.store.part("new province", { ...BLANK, terrain: /** @type {Terrain} */ ("inland") });
  }

  /** @param {Spot} spot */
  beginAt(spot) {
    this.#wantsFocus = true;
    this.draft.set({ spot });
  }

  drop() {
    this.draft.set(BLANK);
  }

  /** @returns {Point[]} */
  points() {
    const { spot, name } = this.draft.value;
    return spot ? [{ id: "+", ...spot, label: name, name, looks: ["current", "guess"] }] : [];
  }

  /** @param {Board} board */
  adding(board) {
    const { spot, name, code, terrain } = this.draft.value;
    if (!spot) return null;
    const suggested = codeFor(name, [...board.provinces.keys()]);
    const add = () =>
      this.editor.advance(async () => {
        const id = code.trim() || suggested;
        await this.editor.session.send({ kind: "add_province", id, name: name.trim(), terrain, point: pixels(spot) });
        this.onAdded(id);
        this.editor.canvas.frame.focus();
      });
    const drawn = (/** @type {HTMLElement} */ field) => {
      if (this.#wantsFocus) field.focus();
      this.#wantsFocus = false;
    };
    const typing = (/** @type {"name" | "code"} */ key) => withValue((text) => this.draft.set({ [key]: text }));
    const text = { type: "text", maxlength: 80, autocomplete: "off" };
    return form(
      add,
      { key: "new province" },
      h("h2.title", {}, "A new province"),
      h("label", {}, "Name", h("input", { ...text, required: true, value: name, oninput: typing("name"), drawn })),
      h(
        "div.pair",
        {},
        h(
          "label",
          {},
          "Code",
          h("input", { ...text, required: !suggested, value: code, placeholder: suggested, oninput: typing("code") }),
        ),
        choice("Terrain", TERRAINS, terrain, (value) => this.draft.set({ terrain: /** @type {Terrain} */ (value) })),
      ),
      h(
        "div.row",
        {},
        h("button.primary", { type: "submit" }, "Add it"),
        button("Cancel", () => this.drop()),
      ),
    );
  }

  /**
   * @param {Board} board
   * @param {string} id
   */
  changing(board, id) {
    const province = /** @type {Province} */ (board.provinces.get(id));
    const change = (/** @type {Omit<Schemas["ChangeProvince"], "kind" | "province">} */ changes) =>
      this.editor.session.send({ kind: "change_province", province: id, ...changes });
    return h(
      "div",
      { key: `province ${id}` },
      h(
        "div.pair",
        {},
        field("Name", { type: "text", maxlength: 80 }, province.name, (name) => change({ name })),
        choice("Terrain", TERRAINS, province.terrain, (value) => change({ terrain: /** @type {Terrain} */ (value) })),
        tick("Supply centre", province.vp > 0, (isCentre) => change({ vp: isCentre ? 1 : 0 })),
        tick("Oil", province.oil, (oil) => change({ oil })),
        province.vp > 0 &&
          field("VP", { type: "number", min: 0 }, `${province.vp}`, (vp) => change({ vp: Number(vp) })),
      ),
      board.reply.plays_on_picture &&
        tick("Label it on the picture", province.shows_name, (shown) =>
          this.editor.session.send({ kind: "show_name", province: id, shown }),
        ),
      this.#holders(board, province),
      this.#unit(board, province),
      this.#coasts(province),
    );
  }

  /** @param {Province} province */
  #coasts(province) {
    const coastsOf = (/** @type {Province | undefined} */ each) => each?.coasts.map(({ coast }) => coast) ?? [];
    const has = coastsOf(province);
    const ticks = COASTS.map(([coast, words]) =>
      tick(words, has.includes(coast), (wanted) =>
        this.editor.session.send((board) => {
          const others = coastsOf(board.provinces.get(province.id)).filter((each) => each !== coast);
          return { kind: "change_province", province: province.id, coasts: wanted ? [...others, coast] : others };
        }),
      ),
    );
    return h(
      "details",
      {},
      h("summary", {}, `Separate coasts: ${has.join(", ") || "none"}`),
      h("div.chips", {}, ticks),
    );
  }

  /**
   * @param {Board} board
   * @param {Province} province
   */
  #holders(board, { id, terrain, home, owner }) {
    if (terrain === "sea" && !home && !owner) return null;
    const players = board.reply.powers.filter((power) => power.role === "player");
    const set = (/** @type {"set_home" | "set_owner"} */ kind) => (/** @type {string} */ power) =>
      this.editor.session.send({ kind, province: id, power: power || null });
    return h(
      "div.pair",
      {},
      choice("Home of", powerOptions(players), home ?? "", set("set_home")),
      choice("Owned by", powerOptions(players), owner ?? "", set("set_owner")),
    );
  }

  /**
   * @param {Board} board
   * @param {Province} province
   */
  #unit(board, { id, unit, possible_units: possible }) {
    const set = (/** @type {string} */ label, /** @type {string} */ power) =>
      this.editor.session.send({ kind: "set_unit", province: id, unit: power ? label : null, power: power || null });
    const label = unit?.label ?? possible[0];
    // A unit that the province can no longer hold is still shown, beside its fault.
    const kinds = [...new Set([label, ...possible])].map((each) => /** @type {[string, string]} */ ([each, each]));
    return h(
      "div.pair",
      {},
      choice("Unit of", powerOptions(board.reply.powers), unit?.power ?? "", (power) => set(label, power)),
      unit && choice("Kind of unit", kinds, label, (each) => set(each, unit.power)),
    );
  }
}

/**
 * Suggests an unused code for a name: `North Sea` gives `Nor`, or `Not` if that is taken.
 * @param {string} name
 * @param {string[]} taken
 */
export function codeFor(name, taken) {
  const letters = name.normalize("NFD").replace(/[^A-Za-z]/g, "");
  const start = sentence(letters.slice(0, 2));
  const codes = [...letters.slice(2)].map((letter) => start + letter);
  return codes.find((code) => !taken.some((id) => id.toLowerCase() === code.toLowerCase())) ?? "";
}

/**
 * @param {Schemas["EditorPowerReply"][]} powers
 * @returns {[string, string][]}
 */
function powerOptions(powers) {
  return [["", "Nobody"], ...powers.map((power) => /** @type {[string, string]} */ ([power.id, power.name]))];
}
