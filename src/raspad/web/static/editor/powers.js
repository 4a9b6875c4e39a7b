// The list of a variant's powers, to add to and take from.
import { h } from "../lib/dom.js";
import { badge, button, form, withValue } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { tick } from "./pieces.js";

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */

export class Powers {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.draft = editor.store.part("new power", { name: "", minor: false });
  }

  /** @param {Board} board */
  view({ reply }) {
    const { name, minor } = this.draft.value;
    const { session } = this.editor;
    const rows = reply.powers.map((power) => {
      const centres = reply.provinces.filter((province) => province.owner === power.id).length;
      const units = reply.provinces.filter((province) => province.unit?.power === power.id).length;
      const remove = () => session.send({ kind: "remove_power", power: power.id });
      return h(
        "li.item",
        { key: power.id },
        badge(power),
        h(
          "span.hint",
          {},
          `${power.role === "player" ? count(centres, "centre") : power.role}, ${count(units, "unit")}`,
        ),
        button("✕", remove, { class: "quiet", "aria-label": `Remove ${power.name}` }),
      );
    });
    const add = () =>
      this.editor.advance(async () => {
        await session.send({ kind: "add_power", name, minor });
        if (this.draft.value.name === name) this.draft.set({ name: "" });
      });
    const oninput = withValue((text) => this.draft.set({ name: text }));
    return h(
      "details",
      { key: "powers" },
      h("summary", {}, count(reply.powers.length, "power")),
      h("ul", {}, rows),
      form(
        add,
        {},
        h(
          "label",
          {},
          "A new power",
          h("input", { type: "text", required: true, maxlength: 80, value: name, oninput }),
        ),
        h(
          "div.row",
          {},
          h("button", { type: "submit" }, "Add the power"),
          tick("Nobody plays it", minor, (checked) => this.draft.set({ minor: checked })),
        ),
      ),
    );
  }
}
