// Shows one map, with lit places and a layer for orders, and reports taps on it. The replay and the game page use it.
import { Gestures } from "./gestures.js";
import { between, Viewport, whole, ZOOM_STEP } from "./viewport.js";

/** @import { Outlook, Size, Spot } from "./viewport.js" */

const SVG = "http://www.w3.org/2000/svg";
const CLOSEST = 2.5; // pixels to a map unit
const FOR_A_FINGER = 0.3; // any smaller, and provinces are too small to tap
const COMFORTABLE = 0.62;
const MARGIN = 130; // map units round whatever is brought into view
const LARGEST_NOTE = 13; // pixels

export class Pane {
  /** @type {SVGSVGElement | null} */
  #svg = null;
  #markup = "";
  #overlayMarkup = "";
  #litKey = "";
  /** @type {SVGElement[]} */
  #notes = [];
  #lights = layer("lights");
  #marks = layer("lights");
  #overlay = layer("overlay");
  #sketches = layer("overlay sketches");

  /**
   * @param {HTMLElement} element its parent is the frame
   * @param {(place: string | undefined, unit: string | undefined) => void} onTap
   */
  constructor(element, onTap) {
    this.element = element;
    this.onTap = onTap;
    this.viewport = new Viewport(element.parentElement ?? element, withinTheMap, () => this.#redraw());
    new Gestures(element, this.viewport, { tap: (_, down) => this.#tap(down) });
    element.onkeydown = (event) => this.#key(event);
  }

  /** @param {string} markup an SVG picture that the server has made */
  show(markup) {
    if (markup === this.#markup) return;
    this.#markup = markup;
    this.element.innerHTML = markup;
    const svg = /** @type {SVGSVGElement} */ (this.element.firstElementChild);
    this.#svg = svg;
    this.#notes = [...svg.querySelectorAll("text")].filter((text) => text.hasAttribute("data-note"));
    this.viewport.picture = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
    (svg.querySelector("[data-unit]") ?? svg.lastChild)?.before(this.#lights, this.#marks);
    (svg.querySelector("[data-names]") ?? svg.lastChild)?.before(this.#overlay, this.#sketches);
    this.#redraw();
  }

  /** @param {string} markup */
  overlay(markup) {
    if (markup === this.#overlayMarkup) return;
    this.#overlayMarkup = markup;
    this.#overlay.innerHTML = markup;
  }

  /**
   * Draws plain lines for the orders that the server has yet to draw.
   * @param {string[][]} routes the places of each new order
   * @param {string[]} replaced the overlay's orders that no longer stand
   */
  sketch(routes, replaced) {
    for (const drawn of this.#overlay.querySelectorAll("[data-order]")) {
      drawn.classList.toggle("replaced", replaced.includes(drawn.getAttribute("data-order") ?? ""));
    }
    const lines = routes.map((places) => {
      const spots = places.flatMap((place) => this.#spot(place) ?? []);
      const line = document.createElementNS(SVG, "polyline");
      line.setAttribute("points", spots.map(({ x, y }) => `${x},${y}`).join(" "));
      return line;
    });
    this.#sketches.replaceChildren(...lines);
  }

  /**
   * @param {string[]} places those that can be tapped
   * @param {string[]} chosen
   */
  light(places, chosen) {
    const key = JSON.stringify([places, chosen]);
    if (key === this.#litKey || !this.#svg) return;
    this.#litKey = key;
    this.#lights.replaceChildren();
    for (const place of new Set([...chosen, ...places])) {
      const copy = this.#outline(place, "lit");
      if (!copy) continue;
      copy.classList.toggle("chosen", !places.includes(place));
      copy.dataset.lit = place;
      this.#lights.append(copy);
    }
  }

  /** @param {string} place the one that is asked about, if any */
  mark(place) {
    const outline = this.#outline(place, "asked");
    this.#marks.replaceChildren(...(outline ? [outline] : []));
  }

  /**
   * @param {string} place
   * @param {string} className
   */
  #outline(place, className) {
    const shape = this.#shape(place);
    if (!shape) return null;
    const copy = /** @type {SVGElement} */ (shape.cloneNode());
    copy.removeAttribute("data-province");
    copy.removeAttribute("data-space");
    copy.setAttribute("class", className);
    copy.classList.toggle("band", shape.getAttribute("fill") === "none");
    copy.classList.toggle("halo", Boolean(this.#svg?.querySelector("[data-point]")));
    return copy;
  }

  places() {
    const shapes = this.#svg?.querySelectorAll("[data-province], [data-space]") ?? [];
    return [...shapes].map((shape) => shape.getAttribute("data-province") ?? shape.getAttribute("data-space") ?? "");
  }

  /** @param {string} place */
  has(place) {
    return Boolean(this.#shape(place));
  }

  /**
   * Brings these places into view, close enough to tap, unless they are already. The first matters most.
   * @param {string[]} places
   */
  follow(places) {
    const spots = places.flatMap((place) => this.#spot(place) ?? []);
    if (!spots.length || !this.viewport.element.clientHeight) return;
    const now = this.viewport.outlook;
    if (now.scale >= FOR_A_FINGER && spots.every((spot) => this.#isInView(spot, now))) return;

    const xs = spots.map((spot) => spot.x);
    const ys = spots.map((spot) => spot.y);
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fitsAcross = this.viewport.frame.width / (right - left + 2 * MARGIN);
    const fitsDown = this.viewport.frame.height / (bottom - top + 2 * MARGIN);
    const scale = Math.max(FOR_A_FINGER, Math.min(Math.max(COMFORTABLE, now.scale), fitsAcross, fitsDown));
    const onAll = { x: (left + right) / 2, y: (top + bottom) / 2, scale };
    const to = this.#isInView(spots[0], onAll) ? onAll : { ...spots[0], scale };
    if (this.viewport.hasMoved) this.viewport.glideTo(to);
    else this.viewport.jumpTo(to);
  }

  /** @param {string} place */
  #shape(place) {
    const name = CSS.escape(place);
    return this.#svg?.querySelector(`[data-province="${name}"], [data-space="${name}"]`);
  }

  /** @param {string} place */
  #spot(place) {
    const mark = this.#svg?.querySelector(`[data-label="${CSS.escape(place)}"]`) ?? this.#shape(place);
    if (!(mark instanceof SVGGraphicsElement)) return null;
    const box = mark.getBBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /**
   * @param {Spot} spot
   * @param {Outlook} outlook
   */
  #isInView(spot, { x, y, scale }) {
    const room = MARGIN / 3;
    const isAcross = (Math.abs(spot.x - x) + room) * scale <= this.viewport.frame.width / 2;
    return isAcross && (Math.abs(spot.y - y) + room) * scale <= this.viewport.frame.height / 2;
  }

  #redraw() {
    if (!this.viewport.element.clientWidth || !this.viewport.element.clientHeight) return;
    const { x, y, scale } = this.viewport.outlook;
    const width = this.viewport.frame.width / scale;
    const height = this.viewport.frame.height / scale;
    this.#svg?.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#fitNotes(scale);
  }

  /**
   * Keeps a note's lines from growing with the zoom. They are drawn large enough to read when the whole map shows.
   * @param {number} scale
   */
  #fitNotes(scale) {
    const [first] = this.#notes;
    if (!first) return;
    const shrink = Math.min(1, LARGEST_NOTE / (Number(first.getAttribute("font-size")) * scale));
    const [x, y] = [Number(first.getAttribute("x")), Number(first.getAttribute("y"))];
    const aboutTheFirst = `translate(${x},${y}) scale(${shrink}) translate(${-x},${-y})`;
    for (const line of this.#notes) line.setAttribute("transform", aboutTheFirst);
  }

  /** @param {PointerEvent} event the one that began the tap */
  #tap(event) {
    const target = /** @type {Element} */ (event.target);
    const hit = /** @type {SVGElement | null} */ (target.closest("[data-unit], [data-province], [data-space]"));
    const { unit, province, space } = hit?.dataset ?? {};
    const [, , location] = unit?.split(" ") ?? []; // a unit is marked as `PO F Gda`, or `RU F StP/nc`
    const place = location ?? this.#nearestPoint(event) ?? province ?? space;
    this.onTap(place?.split("/")[0], unit);
  }

  /**
   * Finds the place nearest to a tap on a variant's own picture, where places have points and no outlines.
   * @param {PointerEvent} event
   */
  #nearestPoint({ clientX, clientY }) {
    const toScreen = this.#svg?.getScreenCTM();
    if (!this.#svg || !toScreen) return undefined;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    if (x < 0 || y < 0 || x > this.viewport.picture.width || y > this.viewport.picture.height) return undefined;
    const points = /** @type {NodeListOf<SVGCircleElement>} */ (this.#svg.querySelectorAll("[data-point]"));
    const away = (/** @type {SVGCircleElement} */ { cx, cy }) => Math.hypot(cx.baseVal.value - x, cy.baseVal.value - y);
    const [nearest] = [...points].sort((one, other) => away(one) - away(other));
    return nearest?.dataset.point;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "+" || event.key === "=") this.viewport.zoom(ZOOM_STEP);
    else if (event.key === "-") this.viewport.zoom(1 / ZOOM_STEP);
    else this.viewport.panByKey(event);
  }
}

/** @param {string} name */
function layer(name) {
  const group = document.createElementNS(SVG, "g");
  group.setAttribute("class", name);
  return group;
}

/**
 * Limits the zoom, and keeps the frame from showing anything beyond the map.
 * @param {Outlook} wanted
 * @param {Size} map
 * @param {Size} frame
 */
function withinTheMap(wanted, map, frame) {
  const scale = between(whole(map, frame).scale, wanted.scale, CLOSEST);
  /** @type {(at: number, side: keyof Size) => number} */
  const centre = (at, side) => {
    const half = Math.min(frame[side] / scale, map[side]) / 2;
    return between(half, at, map[side] - half);
  };
  return { x: centre(wanted.x, "width"), y: centre(wanted.y, "height"), scale };
}
