// The board and the Favor Map. They show what the open panel asks for, and pass each tap to the page.

import { Pane } from "../../../draw/replay/shared/pane.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";

/** @import { Overlay, Scene } from "../types.js" */
/** @import { Store } from "../lib/store.js" */
/** @typedef {"board" | "favor"} MapName */
/**
 * @typedef {object} MapView
 * @property {Scene} scene
 * @property {Overlay[]} [overlays]
 * @property {string[][]} [sketches] the places of each order that no overlay has yet
 * @property {string[]} [replaced] orders in the overlays that no longer stand
 * @property {string[]} [lit] places that can be tapped
 * @property {string[]} [chosen]
 * @property {string} [caption]
 * @property {boolean} [isMakeBelieve] it is not the real game, and is framed to show it
 * @property {(place: string | undefined, unit: string | undefined) => boolean | void} [onTap] false if it meant nothing
 * @property {{key: string, places: string[], map?: MapName}} [follow] brought into view whenever `key` changes
 */

const ZOOM_STEP = 1.6;

export class Stage {
  /** @type {MapView | null} */
  #shown = null;
  #followed = "";

  /**
   * @param {Store} store
   * @param {MapView["onTap"]} [onTap] left out, a tap goes straight to the view on show
   */
  constructor(store, onTap = (place, unit) => this.#shown?.onTap?.(place, unit)) {
    this.part = store.part("stage", { map: /** @type {MapName} */ ("board") });
    this.frame = /** @type {HTMLElement} */ (document.getElementById("stage"));
    const paneOf = (/** @type {MapName} */ name) => {
      const element = /** @type {HTMLElement} */ (document.getElementById(name));
      return new Pane(element, onTap);
    };
    this.panes = { board: paneOf("board"), favor: paneOf("favor") };
  }

  /** @param {MapView} view */
  show(view) {
    this.#shown = view;
    this.frame.classList.toggle("make-believe", Boolean(view.isMakeBelieve));
    const pictures = { board: view.scene.board_svg, favor: view.scene.favor_svg };
    for (const name of /** @type {MapName[]} */ (["board", "favor"])) {
      const pane = this.panes[name];
      const picture = pictures[name];
      if (picture) pane.show(picture);
      pane.overlay((view.overlays ?? []).map((overlay) => overlay[name]).join(""));
      pane.sketch(view.sketches ?? [], view.replaced ?? []);
      pane.light(view.lit ?? [], view.chosen ?? []);
    }
    this.#turn();
    const isVisible = this.frame.clientHeight > 0;
    if (view.follow && view.follow.key !== this.#followed && isVisible) this.#follow(view.follow);
  }

  /** @param {NonNullable<MapView["follow"]>} wanted */
  #follow({ key, places, map }) {
    this.#followed = key;
    const isOnFavorMap = places.length > 0 && this.panes.favor.has(places[0]);
    const name = map ?? (isOnFavorMap ? "favor" : "board");
    this.part.set({ map: name });
    this.#turn();
    this.panes[name].follow(places);
  }

  /** Lists the places of the map on show. */
  places() {
    return this.panes[this.part.value.map].places();
  }

  /** @param {string} place */
  mark(place) {
    for (const pane of Object.values(this.panes)) pane.mark(place);
  }

  /** @param {string[]} places */
  bringIntoView(places) {
    this.#follow({ key: this.#followed, places });
  }

  #turn() {
    for (const [name, pane] of Object.entries(this.panes)) pane.element.hidden = name !== this.part.value.map;
  }

  /**
   * Draws the map's buttons. They stand beside the map, so that they cover no unit.
   * @param {MapView} view
   */
  controls(view) {
    const { map } = this.part.value;
    const pane = this.panes[map];
    const other = map === "board" ? "favor" : "board";
    const otherName = other === "favor" ? "Favor Map" : "Board";
    return [
      view.scene.favor_svg && button(otherName, () => this.part.set({ map: other }), { class: "switch" }),
      h("p", { id: "caption", "aria-live": "polite" }, view.caption),
      button("+", () => pane.viewport.zoom(ZOOM_STEP), { "aria-label": "Zoom in", class: "zoom" }),
      button("−", () => pane.viewport.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out", class: "zoom" }),
      button("All", () => pane.viewport.showAll(), { "aria-label": "Show all of the map" }),
    ];
  }
}
