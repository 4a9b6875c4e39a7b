// One map: pan, zoom, taps, lit places, and a layer for orders. It knows nothing of the game, so the replay uses it too.

const SVG = "http://www.w3.org/2000/svg";
const CLOSEST = 2.5; // pixels to a map unit
const FOR_A_FINGER = 0.3; // any smaller, and provinces are too small to tap
const COMFORTABLE = 0.62;
const MARGIN = 130; // map units round whatever is brought into view
const TAP_WOBBLE = 8; // pixels
const KEY_PAN = 70;
const KEY_ZOOM = 1.4;
const GLIDE_MS = 220;
const LARGEST_NOTE = 13; // pixels

/** @typedef {{x: number, y: number, scale: number}} Outlook the centre, and the pixels to a map unit */

export class Pane {
  /** @type {Outlook | null} With none, the whole map shows. */
  #outlook = null;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** @type {Element | null} */
  #pressed = null;
  /** @type {SVGSVGElement | null} */
  #svg = null;
  #size = { width: 1, height: 1 };
  #travelled = 0;
  #markup = "";
  #overlayMarkup = "";
  #litKey = "";
  #gliding = 0;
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
    this.frame = element.parentElement ?? element;
    this.onTap = onTap;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#drag(event);
    element.onpointerup = (event) => this.#release(event);
    element.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    element.onkeydown = (event) => this.#key(event);
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Otherwise Chrome ends a flick with an unseen fling, and spends the next tap on stopping it.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    new ResizeObserver(() => this.#apply()).observe(this.frame);
  }

  /** @param {string} markup an SVG picture that the server has made */
  show(markup) {
    if (markup === this.#markup) return;
    this.#markup = markup;
    this.element.innerHTML = markup;
    const svg = /** @type {SVGSVGElement} */ (this.element.firstElementChild);
    this.#svg = svg;
    this.#notes = [...svg.querySelectorAll("text")].filter((text) => text.hasAttribute("data-note"));
    this.#size = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
    (svg.querySelector("[data-unit]") ?? svg.lastChild)?.before(this.#lights, this.#marks);
    (svg.querySelector("[data-names]") ?? svg.lastChild)?.before(this.#overlay, this.#sketches);
    this.#apply();
  }

  /** @param {string} markup */
  overlay(markup) {
    if (markup === this.#overlayMarkup) return;
    this.#overlayMarkup = markup;
    this.#overlay.innerHTML = markup;
  }

  /**
   * Stand-ins for what the server has yet to draw.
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
   * Bring these places into view, close enough to tap, unless they are already. The first matters most.
   * @param {string[]} places
   */
  follow(places) {
    const spots = places.flatMap((place) => this.#spot(place) ?? []);
    if (!spots.length || !this.frame.clientHeight) return;
    const now = this.#shown();
    if (now.scale >= FOR_A_FINGER && spots.every((spot) => this.#isInView(spot, now))) return;

    const xs = spots.map((spot) => spot.x);
    const ys = spots.map((spot) => spot.y);
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fitsAcross = this.frame.clientWidth / (right - left + 2 * MARGIN);
    const fitsDown = this.frame.clientHeight / (bottom - top + 2 * MARGIN);
    const scale = Math.max(FOR_A_FINGER, Math.min(Math.max(COMFORTABLE, now.scale), fitsAcross, fitsDown));
    const onAll = { x: (left + right) / 2, y: (top + bottom) / 2, scale };
    this.#glide(this.#isInView(spots[0], onAll) ? onAll : { ...spots[0], scale });
  }

  showAll() {
    this.#look(null);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [about] the point that stays still
   */
  zoom(factor, about) {
    const { x, y, scale } = this.#shown();
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const next = this.#allowed(scale * factor);
    const shift = 1 / scale - 1 / next;
    const dx = about ? about.clientX - left - width / 2 : 0;
    const dy = about ? about.clientY - top - height / 2 : 0;
    this.#look({ x: x + dx * shift, y: y + dy * shift, scale: next });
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
   * @param {{x: number, y: number}} spot
   * @param {Outlook} outlook
   */
  #isInView(spot, { x, y, scale }) {
    const room = MARGIN / 3;
    const isAcross = (Math.abs(spot.x - x) + room) * scale <= this.frame.clientWidth / 2;
    return isAcross && (Math.abs(spot.y - y) + room) * scale <= this.frame.clientHeight / 2;
  }

  /** @param {number} scale */
  #allowed(scale) {
    const whole = Math.min(this.frame.clientWidth / this.#size.width, this.frame.clientHeight / this.#size.height);
    return Math.min(CLOSEST, Math.max(whole, scale));
  }

  /** The outlook, kept within the map. */
  #shown() {
    const wanted = this.#outlook ?? { x: 0, y: 0, scale: 0 };
    const scale = this.#allowed(wanted.scale);
    return {
      x: within(wanted.x, this.frame.clientWidth / scale, this.#size.width),
      y: within(wanted.y, this.frame.clientHeight / scale, this.#size.height),
      scale,
    };
  }

  #apply() {
    if (!this.frame.clientWidth || !this.frame.clientHeight) return;
    const { x, y, scale } = this.#shown();
    const width = this.frame.clientWidth / scale;
    const height = this.frame.clientHeight / scale;
    this.#svg?.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#fitNotes(scale);
  }

  /**
   * A note's lines are drawn large enough to read when the whole map shows, and must not grow with the zoom.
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

  /** @param {Outlook | null} outlook */
  #look(outlook) {
    cancelAnimationFrame(this.#gliding);
    this.#outlook = outlook;
    this.#apply();
  }

  /** @param {Outlook} to */
  #glide(to) {
    if (!this.#outlook || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#look(to);
    const from = this.#shown();
    const began = performance.now();
    const step = () => {
      const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const between = (/** @type {keyof Outlook} */ name) => from[name] + (to[name] - from[name]) * done;
      this.#look({ x: between("x"), y: between("y"), scale: between("scale") });
      if (done < 1) this.#gliding = requestAnimationFrame(step);
    };
    step();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    const { x, y, scale } = this.#shown();
    this.#look({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#pointers.size) {
      this.#travelled = 0;
      this.#pressed = /** @type {Element} */ (event.target);
    }
    this.#pointers.set(event.pointerId, event);
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.#pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
    this.#pointers.set(event.pointerId, event);
    if (other) {
      this.#travelled = Infinity;
      this.zoom(distance(event, other) / distance(last, other), other);
      return;
    }
    this.#travelled += Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (this.#travelled >= TAP_WOBBLE) this.#pan(event.clientX - last.clientX, event.clientY - last.clientY);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#travelled >= TAP_WOBBLE) return;
    const hit = /** @type {SVGElement | null} */ (this.#pressed?.closest("[data-unit], [data-province], [data-space]"));
    const { unit, province, space } = hit?.dataset ?? {};
    const [, , location] = unit?.split(" ") ?? []; // a unit is marked as `PO F Gda`, or `RU F StP/nc`
    const place = location ?? this.#nearestPoint(event) ?? province ?? space;
    this.onTap(place?.split("/")[0], unit);
  }

  /**
   * On a variant's own picture, places have points and no outlines.
   * @param {PointerEvent} event
   */
  #nearestPoint({ clientX, clientY }) {
    const toScreen = this.#svg?.getScreenCTM();
    if (!this.#svg || !toScreen) return undefined;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    if (x < 0 || y < 0 || x > this.#size.width || y > this.#size.height) return undefined;
    const points = /** @type {NodeListOf<SVGCircleElement>} */ (this.#svg.querySelectorAll("[data-point]"));
    const away = (/** @type {SVGCircleElement} */ { cx, cy }) => Math.hypot(cx.baseVal.value - x, cy.baseVal.value - y);
    const [nearest] = [...points].sort((one, other) => away(one) - away(other));
    return nearest?.dataset.point;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const perStep = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.0015 : 0.05;
    this.zoom(Math.exp(-event.deltaY * perStep), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#pan(KEY_PAN, 0),
      ArrowRight: () => this.#pan(-KEY_PAN, 0),
      ArrowUp: () => this.#pan(0, KEY_PAN),
      ArrowDown: () => this.#pan(0, -KEY_PAN),
      "+": () => this.zoom(KEY_ZOOM),
      "=": () => this.zoom(KEY_ZOOM),
      "-": () => this.zoom(1 / KEY_ZOOM),
    };
    actions[event.key]?.();
  }
}

/** @param {string} name */
function layer(name) {
  const group = document.createElementNS(SVG, "g");
  group.setAttribute("class", name);
  return group;
}

/**
 * The centre nearest to `at` from which a window of that extent shows nothing beyond the map.
 * @param {number} at
 * @param {number} extent
 * @param {number} whole
 */
function within(at, extent, whole) {
  if (extent >= whole) return whole / 2;
  return Math.min(whole - extent / 2, Math.max(extent / 2, at));
}

/**
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
}
