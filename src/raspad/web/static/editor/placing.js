// Placing: the page names a province, and the user clicks where it is.
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { byName, choice, heading, noProvinces, pictureField, progress, shortcutButton } from "./pieces.js";

/** @import { Board } from "./board.js" */
/** @import { Editor, Mode, ModeView } from "./editor.js" */
/** @import { Spot } from "../../../draw/replay/shared/viewport.js" */

/** @implements {Mode} */
export class Placing {
  title = "Place";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.part = editor.store.part("placing", { chosen: "", skipped: /** @type {string[]} */ ([]) });
  }

  /** @param {string} location */
  turnTo(location) {
    this.part.set({ chosen: location });
  }

  /**
   * Returns the place to put next: the one that the user has chosen, or else the next that the server asks for.
   * @param {Board} board
   */
  named(board) {
    const { chosen, skipped } = this.part.value;
    if (board.has(chosen)) return chosen;
    const waiting = board.reply.to_place;
    return [...waiting.filter((id) => !skipped.includes(id)), ...skipped.filter((id) => waiting.includes(id))][0] ?? "";
  }

  /**
   * @param {Board} board
   * @returns {ModeView}
   */
  view(board) {
    const named = this.named(board);
    const points = board.points();
    const current = points.find((point) => point.id === named);
    current?.looks.push("current");
    const { placed, provinces } = board.reply.progress;
    return {
      content: [
        !board.reply.picture && this.#noPicture(),
        progress(placed, provinces, `${placed} of ${count(provinces, "province")} placed`),
        named ? this.#asking(board, named) : this.#finished(board),
        this.#guesses(board),
        this.#more(board, named),
      ],
      scene: {
        points,
        focus: current && { key: `placing ${named}`, centre: current },
        isAiming: Boolean(named),
        fingerDrags: true,
        tap: ({ spot, point }) => (named ? this.#place(named, spot) : point && this.turnTo(point.id)),
        drop: (point, spot) => this.editor.place(point.id, spot),
      },
      escape: () => this.turnTo(""),
    };
  }

  /**
   * @param {string} location
   * @param {Spot} spot
   */
  #place(location, spot) {
    return this.editor.advance(async () => {
      await this.editor.place(location, spot);
      this.turnTo("");
    });
  }

  /** @param {string} location */
  #skip(location) {
    this.part.set({ chosen: "", skipped: [...this.part.value.skipped.filter((id) => id !== location), location] });
  }

  #noPicture() {
    return h(
      "div.card",
      {},
      h("p", {}, "Start with the map's picture, a PNG or JPEG. Without one, the points arrange a diagram."),
      pictureField("Load a picture", (file) => this.editor.loadPicture(file)),
    );
  }

  /**
   * @param {Board} board
   * @param {string} named
   */
  #asking(board, named) {
    const point = board.point(named);
    if (board.isPlaced(named)) {
      const takeOff = () => this.editor.session.send({ kind: "place", location: named, point: null });
      return [
        heading(board, named),
        h("p", {}, "Click or drag to move it."),
        h(
          "div.row",
          {},
          shortcutButton("Leave it", "Escape", () => this.turnTo("")),
          button("Take it off", takeOff),
        ),
      ];
    }
    const neighbours = [...board.neighbours(named)].map((id) => board.name(id));
    const terrain = board.provinces.get(named)?.terrain;
    return [
      heading(board, named),
      h(
        "p",
        {},
        `Click where a unit in this ${terrain === "sea" ? "sea" : terrain ? "province" : "coast"} should stand.`,
      ),
      h(
        "div.row",
        {},
        point && shortcutButton("Keep the guess", "Space", () => this.#place(named, point)),
        shortcutButton("Skip", "S", () => this.#skip(named)),
      ),
      neighbours.length > 0 && h("p.hint", {}, `Next to: ${neighbours.join(", ")}`),
    ];
  }

  /** @param {Board} board */
  #finished(board) {
    if (!board.provinces.size) return noProvinces();
    const coasts = board.reply.provinces.flatMap((province) => province.coasts.map((coast) => coast.location));
    const coast = coasts.find((location) => !board.isPlaced(location));
    return [
      h("h2.title", {}, "Every province is placed"),
      h("p", {}, "Drag any point that is off."),
      h(
        "div.row",
        {},
        button("Check the borders", () => this.editor.open("check"), { class: "primary" }),
        coast && button(`Place ${board.name(coast)}`, () => this.turnTo(coast)),
      ),
      coast && h("p.hint", {}, "A coast's own point is optional. Without one, its fleet wears a tag."),
    ];
  }

  /** @param {Board} board */
  #guesses(board) {
    const guessed = board.reply.provinces.filter((province) => province.guess && !province.point).length;
    if (!guessed) {
      const willFit = board.reply.has_map && board.reply.to_place.length > 0;
      return willFit && h("p.hint", {}, "After a few clicks, the rest are guessed from the variant's own map.");
    }
    const accept = () => this.editor.session.send({ kind: "accept_guesses" }).then(() => this.turnTo(""));
    return h(
      "div.card",
      {},
      h("p", {}, "Hollow points are guesses, and each point that you click or drag improves them."),
      h("p", {}, "Once they all lie in their provinces:"),
      button(`Accept ${count(guessed, "guess", "guesses")}`, accept, { class: "primary" }),
    );
  }

  /**
   * @param {Board} board
   * @param {string} named
   */
  #more(board, named) {
    const locations = board.reply.provinces.flatMap(({ id, coasts }) => [id, ...coasts.map((each) => each.location)]);
    const clear = async () => {
      await this.editor.session.send({ kind: "clear_points" });
      this.part.set({ chosen: "", skipped: [] });
    };
    return [
      choice("Go to", [["", "…"], ...byName(board, locations)], named, (location) => this.turnTo(location)),
      h(
        "details",
        {},
        h("summary", {}, "Start again"),
        board.reply.picture && pictureField("Use another picture", (file) => this.editor.loadPicture(file)),
        button("Clear all points", clear, { disabled: !board.reply.progress.placed }),
      ),
    ];
  }
}
