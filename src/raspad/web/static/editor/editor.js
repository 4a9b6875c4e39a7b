// The editor's page: a header, the picture, and the panel of whichever mode is open.

import { ZOOM_STEP } from "../../../draw/replay/shared/viewport.js";
import { asRefusal, Refusal } from "../lib/api.js";
import { draw, h } from "../lib/dom.js";
import { Prompts } from "../lib/prompts.js";
import { button, waiting } from "../lib/widgets.js";
import { count, sentence } from "../lib/words.js";
import { pixels } from "./board.js";
import { Borders } from "./borders.js";
import { Canvas } from "./canvas.js";
import { Checking } from "./checking.js";
import { Designing } from "./designing.js";
import { shortcutButton } from "./pieces.js";
import { Placing } from "./placing.js";
import { Session, STATED } from "./session.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Scene } from "./canvas.js" */
/** @import { Spot } from "../../../draw/replay/shared/viewport.js" */
/** @typedef {{content: Content, legend?: Content, scene: Scene, escape: () => void}} ModeView */
/**
 * @typedef {object} Mode
 * @property {string} title
 * @property {(board: Board) => string} named the place that it is working on, if any
 * @property {(location: string) => void} turnTo
 * @property {(board: Board) => ModeView} view
 */
/** @typedef {"place" | "check" | "design"} ModeName */

const TOO_LARGE = 413;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export class Editor {
  #isAdvancing = false;
  #subject = "";
  /** What the Escape key does in the view on screen. */
  escape = () => {};

  /**
   * @param {Store} store
   * @param {Api} api
   */
  constructor(store, api) {
    this.store = store;
    this.part = store.part("editor", { mode: /** @type {ModeName | ""} */ ("") }, { kept: true });
    this.marks = store.part("marks", { areHidden: false });
    this.prompts = new Prompts(store);
    this.session = new Session(store, api);
    this.canvas = new Canvas(element("picture"));
    this.borders = new Borders(this);
    /** @type {Record<ModeName, Mode>} */
    this.modes = { place: new Placing(this), check: new Checking(this), design: new Designing(this) };
    store.subscribe(() => this.#draw());
  }

  /**
   * @param {ModeName} mode
   * @param {string} [location]
   */
  open(mode, location) {
    this.borders.close();
    if (location) this.modes[mode].turnTo(location);
    this.part.set({ mode });
  }

  /**
   * Runs an action after which the page asks something new. Presses are ignored until it has finished.
   * @param {() => Promise<void>} step
   */
  async advance(step) {
    if (this.#isAdvancing) return;
    this.#isAdvancing = true;
    try {
      await step();
    } finally {
      this.#isAdvancing = false;
    }
  }

  /**
   * Sends a command that may go against the rulebook. If the server says that it does, the user is asked.
   * @param {Schemas["SetBorder" | "RemoveBorder" | "RemoveProvince"]} command
   * @param {string} yes
   */
  async insist(command, yes) {
    try {
      await this.session.send(command);
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.status !== STATED) throw refusal;
      const confirmation = { title: "Go against the rulebook?", body: refusal.message, yes, no: "Keep it" };
      if (await this.prompts.ask(confirmation)) await this.session.send({ ...command, even_if_stated: true });
    }
  }

  /**
   * @param {string} location
   * @param {Spot} spot
   */
  place(location, spot) {
    return this.session.send({ kind: "place", location, point: pixels(spot) });
  }

  /** @param {File} file */
  async loadPicture(file) {
    try {
      await this.session.upload(file);
    } catch (error) {
      const { status, message } = asRefusal(error);
      throw status === TOO_LARGE ? new Refusal(`that picture is too large; ${message}`, status) : error;
    }
    this.prompts.say(""); // the last picture's refusal
    this.open("place");
  }

  /**
   * Says what was done, and turns to where.
   * @param {"undo" | "redo"} step
   */
  async #retrace(step) {
    const { before, after } = await this.session.retrace(step);
    this.prompts.say(`${step === "undo" ? "Undone" : "Redone"}: ${before.reply[step]}`);
    const mode = this.modes[this.part.value.mode || "place"];
    const { provinces, ends } = after.changedSince(before);
    if (provinces.length === 1) mode.turnTo(provinces[0]);
    else if (ends.length && !ends.includes(mode.named(before))) mode.turnTo(ends[0]);
  }

  #draw() {
    const { board, fault } = this.session;
    draw(element("prompts"), this.prompts.view());
    if (!board) return draw(element("tools"), waiting({ fault }));
    const { reply } = board;
    const open = this.part.value.mode;
    if (!open) return this.part.set({ mode: firstMode(board) });
    const view = this.modes[open].view(board);
    const subject = `${open} ${this.modes[open].named(board)}`;
    this.escape = view.escape;
    document.title = `${reply.name} · Raspad`;
    draw(element("heading"), this.#header(board));
    draw(element("modes"), this.#tabs(open));
    draw(element("line-key"), view.legend && h("ul", { tabindex: 0, "aria-label": "Legend" }, view.legend));
    draw(element("zoom"), this.#pictureButtons());
    draw(element("tools"), [
      h("div", { role: "alert" }, fault && this.#unreachable(fault), this.#notice()),
      h("div", { key: open }, view.content),
    ]);
    if (subject !== this.#subject) this.#begin(subject);
    draw(element("faults"), faultsView(reply.faults, open === "design" || !reply.provinces.length));
    const scene = this.marks.value.areHidden ? { ...view.scene, points: [], lines: [], backdrop: [] } : view.scene;
    this.canvas.show(reply.picture ?? "", { width: reply.width, height: reply.height }, scene);
  }

  /** @param {string} subject the mode, and the place that it has turned to */
  #begin(subject) {
    this.#subject = subject;
    element("tools").scrollTop = 0;
    this.marks.set({ areHidden: false });
  }

  /** @param {Board} board */
  #header({ reply }) {
    const { status } = this.session;
    const stepButton = (/** @type {"undo" | "redo"} */ step, /** @type {string} */ keys) =>
      button(sentence(step), () => this.#retrace(step), {
        disabled: !reply[step],
        title: reply[step] && `${sentence(step)}: ${reply[step]} (${keys})`,
        "aria-keyshortcuts": keys,
      });
    return [
      h("h1", { title: reply.folder }, reply.name),
      h("span", { id: "saving", class: status === "Not saved" && "unsaved" }, status),
      stepButton("undo", "Control+Z"),
      stepButton("redo", "Control+Shift+Z"),
    ];
  }

  /** @param {ModeName} open */
  #tabs(open) {
    return /** @type {ModeName[]} */ (Object.keys(this.modes)).map((name) =>
      button(this.modes[name].title, () => this.open(name), { "aria-current": name === open ? "page" : null }),
    );
  }

  #pictureButtons() {
    const { canvas } = this;
    const { areHidden } = this.marks.value;
    const hide = () => this.marks.set({ areHidden: !areHidden });
    return [
      shortcutButton("Hide", "H", hide, {
        "aria-pressed": areHidden,
        title: "Hide the points and lines, to see under them",
      }),
      button("−", () => canvas.viewport.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out", "aria-keyshortcuts": "-" }),
      button("+", () => canvas.viewport.zoom(ZOOM_STEP), { "aria-label": "Zoom in", "aria-keyshortcuts": "+" }),
      button("Whole", () => canvas.viewport.showAll(), { "aria-keyshortcuts": "0" }),
    ];
  }

  /** @param {string} fault */
  #unreachable(fault) {
    return h(
      "p.warning",
      {},
      `${sentence(fault)} `,
      button("Try again", () => this.session.refresh()),
    );
  }

  #notice() {
    const { notice } = this.session;
    return (
      notice &&
      h(
        "p.warning",
        {},
        `${notice} `,
        button("OK", () => this.session.dismissNotice()),
      )
    );
  }
}

/**
 * @param {Board} board
 * @returns {ModeName}
 */
function firstMode({ reply }) {
  if (!reply.provinces.length) return "design";
  return reply.to_place.length ? "place" : "check";
}

/**
 * @param {string[]} faults
 * @param {boolean} isOpen
 */
function faultsView(faults, isOpen) {
  if (!faults.length) return isOpen && h("p.good", {}, "No faults: this variant can be played.");
  const list = h(
    "ul",
    { tabindex: 0, "aria-label": "Faults" },
    faults.map((fault) => h("li", {}, fault)),
  );
  return h("details", { open: isOpen }, h("summary.bad", {}, count(faults.length, "fault")), list);
}
