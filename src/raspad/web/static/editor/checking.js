// Checking: one province at a time, its borders against the picture.
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { count, sentence } from "../lib/words.js";
import { nextIn, provinceOf } from "./board.js";
import { legend } from "./border_looks.js";
import { byName, choice, heading, noProvinces, progress, shortcutButton } from "./pieces.js";
import { playing } from "./playing.js";

/** @import { Board, Province } from "./board.js" */
/** @import { Editor, Mode, ModeView } from "./editor.js" */

/** @implements {Mode} */
export class Checking {
  title = "Check";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.part = editor.store.part("checking", { chosen: "", visited: /** @type {string[]} */ ([]) });
  }

  /** @param {string} location */
  turnTo(location) {
    this.editor.borders.close();
    this.part.set({ chosen: provinceOf(location) });
  }

  /** @param {Board} board */
  named(board) {
    const { chosen } = this.part.value;
    return board.has(chosen) ? chosen : this.#nextAfter(board, "");
  }

  /**
   * @param {Board} board
   * @param {string} id
   */
  #nextAfter(board, id) {
    return nextIn(board.reply.checking_order, id, (each) => !board.provinces.get(each)?.checked);
  }

  /**
   * @param {Board} board
   * @returns {ModeView}
   */
  view(board) {
    const { borders } = this.editor;
    const province = board.provinces.get(this.named(board));
    const { checked, provinces, confirmed, borders: allBorders } = board.reply.progress;
    const done = `${checked} of ${count(provinces, "province")} checked; ${confirmed} of ${count(allBorders, "border")}`;
    const options = byName(board, [...board.provinces.keys()]);
    for (const option of options) if (board.provinces.get(option[0])?.checked) option[1] += " ✓";
    return {
      content: [
        progress(checked, provinces, done),
        province ? this.#asking(board, province) : this.#finished(board),
        choice("Go to", [["", "…"], ...options], province?.id ?? "", (id) => this.#go(province?.id, id)),
        corrections(board) ?? (!province && h("p.hint", {}, "Games already running need no correction.")),
        province && playing(this.editor, board, false),
      ],
      legend: province && legend(board),
      scene: province ? this.#closeUp(board, province) : this.#overview(board),
      escape: () => borders.close(),
    };
  }

  /**
   * @param {string | undefined} from
   * @param {string} to
   */
  #go(from, to) {
    if (from && from !== to) this.part.set({ visited: [...this.part.value.visited, from] });
    this.turnTo(to);
  }

  #back() {
    const { visited } = this.part.value;
    this.part.set({ visited: visited.slice(0, -1) });
    this.turnTo(visited.at(-1) ?? "");
  }

  /** @param {string} id */
  #confirm(id) {
    return this.editor.advance(async () => {
      this.part.set({ chosen: id });
      const board = await this.editor.session.send({ kind: "check", province: id });
      this.#go(id, this.#nextAfter(board, id));
    });
  }

  /**
   * @param {Board} board
   * @param {Province} province
   */
  #asking(board, { id, checked }) {
    const { borders, session } = this.editor;
    const unseen = [id, ...board.neighbours(id)].find((each) => !board.point(each));
    const place = () => this.editor.open("place", unseen);
    const next = () => this.#go(id, this.#nextAfter(board, id));
    const uncheck = () => session.send({ kind: "check", province: id, checked: false });
    const answers = [
      checked
        ? button("Checked ✓", uncheck, { "aria-pressed": true, title: "Press to take this back" })
        : shortcutButton("Confirm", "Space", () => this.#confirm(id), { class: "primary grow" }),
      shortcutButton("Back", "B", () => this.#back(), { disabled: !this.part.value.visited.length }),
      checked ? shortcutButton("Next", "Space", next) : shortcutButton("Skip", "S", next),
    ];
    return [
      h("div.pinned", {}, heading(board, id), h("div.row", {}, answers)),
      unseen && h("p.warning", {}, `${board.name(unseen)} is not on the picture yet. `, button("Place it", place)),
      borders.list(board, id),
      h("p.hint", {}, "Click another province's point to add that border, or a line to change it."),
    ];
  }

  /** @param {Board} board */
  #finished(board) {
    if (!board.provinces.size) return noProvinces();
    return [
      h("h2.title", {}, "Every province is checked"),
      playing(this.editor, board, true),
      h("p.hint", {}, "Click a province to look at it again."),
    ];
  }

  /**
   * @param {Board} board
   * @param {Province} province
   * @returns {ModeView["scene"]}
   */
  #closeUp(board, { id, doubts }) {
    const { borders } = this.editor;
    const near = new Set([...board.neighbours(id), ...doubts]);
    const points = this.#points(board);
    for (const point of points) {
      const within = provinceOf(point.id);
      point.looks.push(point.id === id ? "current" : within === id || near.has(within) ? "near" : "far");
    }
    const centre = board.point(id);
    const others = [...near].flatMap((each) => board.point(each) ?? []);
    return {
      points,
      lines: borders.lines(board, id),
      focus: centre && { key: `checking ${id}`, centre, others },
      tap: (target) => {
        this.part.set({ chosen: id }); // a change of borders can change the order
        return borders.tap(board, id, target);
      },
      drop: (point, spot) => this.editor.place(point.id, spot),
    };
  }

  /**
   * @param {Board} board
   * @returns {ModeView["scene"]}
   */
  #overview(board) {
    const { width, height } = board.reply;
    return {
      focus: { key: "overview", centre: { x: width / 2, y: height / 2 }, others: [{ x: 0, y: 0 }] },
      points: this.#points(board),
      tap: ({ point }) => point && this.turnTo(point.id),
      drop: (point, spot) => this.editor.place(point.id, spot),
    };
  }

  /** @param {Board} board */
  #points(board) {
    const points = board.points();
    for (const point of points) if (board.provinces.get(point.id)?.checked) point.looks.push("checked");
    return points;
  }
}

/** @param {Board} board */
function corrections(board) {
  const { edits, left_out: leftOut, address } = board.reply.corrections;
  if (!edits.length && !leftOut.length) return null;
  return h(
    "div.card",
    {},
    h("h3", {}, "For games already running"),
    edits.length > 0 && [
      h("p", {}, h("a", { href: address, download: true }, `Download ${count(edits.length, "correction")}`)),
      h("p.hint", {}, "Give the file to raspad edit GAME --file, or paste its lines into the GM's page."),
      h("details", {}, h("summary", {}, "See them"), h("pre", {}, edits.join("\n"))),
    ],
    leftOut.map((words) => h("p.warning", {}, sentence(words))),
  );
}
