// The picture, with points and lines over it. It knows nothing of provinces: a scene says what shows and what a tap means.
import { draw, h } from "../lib/dom.js";
import { Gestures } from "./gestures.js";
import {
  allowed,
  around,
  distance,
  distanceToLine,
  isWithin,
  nearest,
  onPicture,
  toFrame,
  toPicture,
  whole,
  zoomed,
} from "./outlook.js";
import { lineView, pointView } from "./symbols.js";

/** @import { Held } from "./gestures.js" */
/** @import { Outlook, Size, Spot } from "./outlook.js" */
/** @import { Line, Point } from "./symbols.js" */
/** @typedef {{spot: Spot, point?: Point, line?: Line}} Tap */
/**
 * @typedef {object} Focus
 * @property {string} key the view moves only when this changes
 * @property {Spot} centre
 * @property {Spot[]} [others] with these, it is centred and zoomed to show them; without, only brought into view
 */
/**
 * @typedef {object} Scene
 * @property {Point[]} points
 * @property {Line[]} [lines]
 * @property {Line[]} [backdrop] lines that cannot be tapped
 * @property {Focus} [focus]
 * @property {boolean} [isAiming] whether a tap means its very spot
 * @property {(tap: Tap) => unknown} tap
 * @property {(point: Point, spot: Spot) => unknown} drop
 * @property {boolean} [fingerDrags] a mouse always drags points, but a finger that means to pan would pick them up
 */

const MOUSE_REACH = 14; // pixels of the frame
const FINGER_REACH = 24;
const FAR_REACH = 36; // where no line is near, a tap beside a point still means that point
const LARGEST_IN_FOCUS = 4000; // the picture's longer side; any closer, and the surroundings would be lost
const IN_VIEW = 40;
const OUT_OF_SIGHT = -80;
const CROWDED = 2200; // square pixels to each point in view, below which labels would hide the picture
const GLIDE_MS = 180;

export class Canvas {
  /** @type {Outlook | null} With none, the whole picture shows. */
  #outlook = null;
  /** @type {Scene} */
  #scene = { points: [], tap: () => {}, drop: () => {} };
  /** @type {{address: string, size: Size}} */
  #picture = { address: "", size: { width: 1, height: 1 } };
  /** @type {{id: string, spot: Spot} | null} */
  #dragged = null;
  #hovered = "";
  #focusKey = "";
  #gliding = 0;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.gestures = new Gestures(frame, {
      tap: (at, isFinger) => this.#tap(at, isFinger),
      grab: (at, isFinger) => this.#grab(at, isFinger),
      pan: (by) => this.pan(by),
      zoom: (factor, about) => this.zoom(factor, about),
      hover: (at) => this.#hover(at),
    });
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  /**
   * @param {string} address of the picture, or nothing for a blank sheet
   * @param {Size} size
   * @param {Scene} scene
   */
  show(address, size, scene) {
    if (address !== this.#picture.address) [this.#outlook, this.#focusKey] = [null, ""];
    [this.#picture, this.#scene] = [{ address, size }, scene];
    const isNewFocus = scene.focus?.key !== this.#focusKey;
    this.#focusKey = scene.focus?.key ?? "";
    if (isNewFocus) this.#hovered = "";
    if (scene.focus && isNewFocus) this.#turnTo(scene.focus);
    this.#draw();
  }

  showAll() {
    this.#look(null);
  }

  /** The keyboard's way to click, where a tap means its very spot. */
  tapMiddle() {
    const { width, height } = this.#frameSize();
    if (this.#scene.isAiming) this.#tap({ x: width / 2, y: height / 2 }, false);
  }

  /** @param {Spot} by in the frame's pixels */
  pan(by) {
    const { x, y, scale } = this.#shown();
    this.#look({ x: x - by.x / scale, y: y - by.y / scale, scale });
  }

  /**
   * @param {number} factor
   * @param {Spot} [about] the spot of the frame that stays still
   */
  zoom(factor, about) {
    const now = this.#shown();
    const { scale } = allowed({ ...now, scale: now.scale * factor }, this.#picture.size, this.#frameSize());
    this.#look(zoomed(now, scale, about ? toPicture(about, now, this.#frameSize()) : now));
  }

  #frameSize() {
    return { width: this.frame.clientWidth || 1, height: this.frame.clientHeight || 1 };
  }

  #shown() {
    const [picture, frame] = [this.#picture.size, this.#frameSize()];
    return allowed(this.#outlook ?? whole(picture, frame), picture, frame);
  }

  /** @param {Focus} focus */
  #turnTo({ centre, others }) {
    const [now, frame] = [this.#shown(), this.#frameSize()];
    const closest = LARGEST_IN_FOCUS / Math.max(this.#picture.size.width, this.#picture.size.height);
    if (others) this.#glide(around(centre, others, frame, closest));
    else if (!isWithin(toFrame(centre, now, frame), frame, IN_VIEW)) this.#glide({ ...centre, scale: now.scale });
  }

  /** @param {Outlook | null} outlook */
  #look(outlook) {
    cancelAnimationFrame(this.#gliding);
    this.#outlook = outlook;
    this.#draw();
  }

  /** @param {Outlook} to */
  #glide(to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#look(to);
    const [from, began] = [this.#shown(), performance.now()];
    const step = () => {
      const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const partWay = (/** @type {keyof Outlook} */ name) => from[name] + (to[name] - from[name]) * done;
      this.#look({ x: partWay("x"), y: partWay("y"), scale: partWay("scale") });
      if (done < 1) this.#gliding = requestAnimationFrame(step);
    };
    step();
  }

  /**
   * @param {Spot} at in the frame
   * @param {number} reach
   */
  #pointNear(at, reach) {
    const outlook = this.#shown();
    const spot = toPicture(at, outlook, this.#frameSize());
    return nearest(this.#scene.points, (point) => distance(point, spot), reach / outlook.scale);
  }

  /**
   * @param {Spot} at in the frame
   * @param {boolean} isFinger
   */
  #target(at, isFinger) {
    const outlook = this.#shown();
    const spot = toPicture(at, outlook, this.#frameSize());
    const reach = isFinger ? FINGER_REACH : MOUSE_REACH;
    const point = this.#pointNear(at, reach);
    if (point || this.#scene.isAiming) return { spot, point };
    const howFar = (/** @type {Line} */ line) => distanceToLine(spot, line.from, line.to) * outlook.scale;
    const line = nearest(this.#scene.lines ?? [], howFar, reach / 2);
    return line ? { spot, line } : { spot, point: this.#pointNear(at, FAR_REACH) };
  }

  /**
   * @param {Spot} at
   * @param {boolean} isFinger
   */
  #tap(at, isFinger) {
    const target = this.#target(at, isFinger);
    if (target.point || isWithin(target.spot, this.#picture.size)) this.#scene.tap(target);
  }

  /** @param {Spot} at */
  #hover(at) {
    const hovered = this.#target(at, false).point?.id ?? "";
    if (hovered === this.#hovered) return;
    this.#hovered = hovered;
    this.#draw();
  }

  /**
   * @param {Spot} at
   * @param {boolean} isFinger
   * @returns {Held | undefined}
   */
  #grab(at, isFinger) {
    const point = this.#pointNear(at, MOUSE_REACH);
    if (!point || (isFinger && !this.#scene.fingerDrags)) return undefined;
    const moved = (/** @type {Spot} */ by) => {
      const { scale } = this.#shown();
      return onPicture({ x: point.x + by.x / scale, y: point.y + by.y / scale }, this.#picture.size);
    };
    const hold = (/** @type {Spot | null} */ spot) => {
      this.#dragged = spot && { id: point.id, spot };
      this.#draw();
    };
    return {
      move: (by) => hold(moved(by)),
      cancel: () => hold(null),
      drop: async (by) => {
        const spot = moved(by);
        hold(spot);
        try {
          await this.#scene.drop(point, spot); // until then it would jump back to where it was
        } finally {
          if (this.#dragged?.spot === spot) hold(null);
        }
      },
    };
  }

  /** Symbols are drawn in the frame's pixels, so that they keep their size at any zoom. */
  #draw() {
    const [outlook, frame] = [this.#shown(), this.#frameSize()];
    const { address, size } = this.#picture;
    const { points, lines = [], backdrop = [], isAiming } = this.#scene;
    const shown = (/** @type {Point} */ point) =>
      toFrame(point.id === this.#dragged?.id ? this.#dragged.spot : point, outlook, frame);

    const corner = toFrame({ x: 0, y: 0 }, outlook, frame);
    const [width, height] = [size.width * outlook.scale, size.height * outlook.scale];
    const style = `translate: ${corner.x}px ${corner.y}px; width: ${width}px; height: ${height}px`;
    const inSight = points.filter((point) => isWithin(shown(point), frame, OUT_OF_SIGHT));
    const isCrowded = (width * height) / points.length < CROWDED;
    this.frame.classList.toggle("aiming", Boolean(isAiming));
    this.frame.classList.toggle("pointing", Boolean(this.#hovered));
    draw(this.frame, [
      address ? h("img.sheet", { src: address, alt: "", draggable: "false", style }) : h("div.sheet", { style }),
      h(
        "svg",
        { "aria-hidden": true, class: isCrowded && "crowded" },
        h(
          "g",
          {},
          [...backdrop, ...lines].map((line) => lineView(line, shown(line.from), shown(line.to))),
        ),
        h(
          "g",
          {},
          inSight.map((point) => pointView(point, shown(point), point.id === this.#hovered)),
        ),
      ),
    ]);
  }
}
