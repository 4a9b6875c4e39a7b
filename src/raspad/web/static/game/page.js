// Draws a game's page from the store: the header, the tabs, the open panel and its map.
import { draw, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { Asking } from "./asking.js";
import { header } from "./header.js";
import { Stage } from "./stage.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Game, PanelSize } from "./game.js" */
/** @import { MapView } from "./stage.js" */
/**
 * @typedef {object} PanelView
 * @property {Content} content
 * @property {MapView} [map] left out, the present position, which takes no taps
 * @property {PanelSize} [size] how much of a phone's screen the panel wants; left out, half
 * @property {() => void} [onEscape]
 */
/**
 * @typedef {object} Panel
 * @property {string} name as it stands in the address
 * @property {string} label
 * @property {() => boolean} isOffered
 * @property {() => boolean} [isHome] whether it is the one to open when the address names none; the first such is
 * @property {() => number} [unread]
 * @property {() => PanelView} view
 */

/** @type {PanelSize[]} */
const SIZES = ["folded", "half", "full"];
const SWIPE = 24; // pixels

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Page {
  /** @type {PanelView | null} */
  #shown = null;
  #drawnAt = "";
  #swipedFrom = 0;

  /**
   * @param {Game} game
   * @param {Panel[]} panels
   */
  constructor(game, panels) {
    this.game = game;
    this.panels = panels;
    this.stage = new Stage(game.store, (place, unit) => this.#tap(place, unit));
    this.asking = new Asking(game, this.stage, byId("panel"));
    this.connection = game.store.part("connection", { isOffline: false });
    game.store.subscribe(() => this.draw());
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      if (this.asking.isOpen) this.asking.close();
      else this.#shown?.onEscape?.();
    });
    byId("bar").ontouchstart = (event) => {
      this.#swipedFrom = event.touches[0].clientY;
    };
    byId("bar").ontouchend = (event) => {
      const rise = this.#swipedFrom - event.changedTouches[0].clientY;
      if (Math.abs(rise) > SWIPE) this.#resize(Math.sign(rise));
    };
  }

  /**
   * @param {string | undefined} place
   * @param {string | undefined} unit
   */
  #tap(place, unit) {
    const { asking } = this;
    const onTap = this.#shown?.map?.onTap;
    const isTaken = !asking.isOn && onTap !== undefined && onTap(place, unit) !== false;
    if (place && !isTaken) asking.ask(place, unit);
    else if (!asking.isOn) asking.close();
  }

  /** An answer unfolds the panel for as long as it shows. */
  get #size() {
    const size = this.game.panelSize.value.size ?? this.#shown?.size ?? "half";
    return this.asking.isOpen && size === "folded" ? "half" : size;
  }

  /** @param {number} step */
  #resize(step) {
    const size = SIZES[SIZES.indexOf(this.#size) + step] ?? this.#size;
    if (size === "folded") this.asking.close();
    this.game.panelSize.set({ size });
  }

  drawHeader() {
    draw(byId("header"), header(this.game, this.connection.value.isOffline));
  }

  draw() {
    const { game } = this;
    const offered = this.panels.filter((panel) => panel.isOffered());
    const named = offered.find((panel) => panel.name === game.address.place.panel);
    const open = named ?? offered.find((panel) => panel.isHome?.()) ?? offered[0];
    if (!named) game.address.go({ ...game.address.place, panel: open.name }, { replace: true });
    const view = open.view();
    const map = view.map ?? { scene: game.scene };
    this.#shown = view;

    const unread = offered.reduce((sum, panel) => sum + (panel.unread?.() ?? 0), 0);
    document.title = `${unread ? `(${unread}) ` : ""}${game.state.name} · Raspad`;
    document.body.dataset.sheet = this.#size;
    this.drawHeader();
    draw(
      byId("tabs"),
      offered.map((panel) => this.#tab(panel, panel === open)),
    );
    const caption = this.asking.isOn ? "Tap to ask" : map.caption;
    draw(byId("bar"), [this.stage.controls({ ...map, caption }), this.asking.control(), this.#sizeButtons()]);
    if (this.#drawnAt !== location.search) byId("panel").scrollTop = 0;
    this.#drawnAt = location.search;
    draw(byId("panel"), h("section", { key: open.name, id: open.name, "aria-label": open.label }, view.content));
    draw(byId("prompts"), game.prompts.view());
    this.stage.show(map);
    this.asking.show(map.scene);
  }

  /**
   * @param {Panel} panel
   * @param {boolean} isOpen
   */
  #tab(panel, isOpen) {
    const unread = panel.unread?.() ?? 0;
    const label = [panel.label, unread > 0 && [" ", h("span.count", {}, unread)]];
    const open = () => {
      this.asking.close();
      this.game.address.go({ panel: panel.name });
    };
    return button(label, open, { key: panel.name, "data-tab": panel.name, "aria-current": isOpen });
  }

  #sizeButtons() {
    const size = this.#size;
    return [
      button("▾", () => this.#resize(-1), {
        class: "sheet",
        "aria-label": "More map",
        "aria-disabled": size === "folded",
      }),
      button("▴", () => this.#resize(1), {
        class: "sheet",
        "aria-label": "More panel",
        "aria-disabled": size === "full",
      }),
    ];
  }
}
