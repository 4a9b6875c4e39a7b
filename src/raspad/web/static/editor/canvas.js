// Draws the picture with points and lines over it. A scene says what shows and what a tap means.
import { Gestures, TAP_WOBBLE } from "../../../draw/replay/shared/gestures.js";
import { distance, toFrame, toPicture, Viewport } from "../../../draw/replay/shared/viewport.js";
import { draw, h } from "../lib/dom.js";
import { allowed, around, distanceToLine, isWithin, nearest, onPicture } from "./geometry.js";
import { lineView, pointView } from "./symbols.js";

/** @import { Held } from "../../../draw/replay/shared/gestures.js" */
/** @import { Size, Spot } from "../../../draw/replay/shared/viewport.js" */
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
const DOUBLE_TAP_MS = 350;

export class Canvas {
  /** @type {Scene} */
  #scene = { points: [], tap: () => {}, drop: () => {} };
  #address = "";
  /** @type {{id: string, spot: Spot} | null} */
  #dragged = null;
  #hovered = "";
  #focusKey = "";
  #lastTap = { x: 0, y: 0, time: -Infinity };

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.viewport = new Viewport(frame, allowed, () => this.#draw());
    this.gestures = new Gestures(frame, this.viewport, {
      tap: (at, down) => this.#isSecondTap(at, down.timeStamp) || this.#tap(at, down.pointerType === "touch"),
      grab: (at, isFinger) => this.#grab(at, isFinger),
      hover: (at) => this.#hover(at),
    });
  }

  /**
   * @param {string} address of the picture, or nothing for a blank one
   * @param {Size} size
   * @param {Scene} scene
   */
  show(address, size, scene) {
    const isNewPicture = address !== this.#address;
    [this.#address, this.viewport.picture, this.#scene] = [address, size, scene];
    if (isNewPicture) {
      this.#focusKey = "";
      this.viewport.showAll();
    }
    const isNewFocus = scene.focus?.key !== this.#focusKey;
    this.#focusKey = scene.focus?.key ?? "";
    if (isNewFocus) this.#hovered = "";
    if (scene.focus && isNewFocus) this.#moveTo(scene.focus);
    this.#draw();
  }

  /** Taps the middle of the frame, for the keyboard, if the scene is aiming. */
  tapMiddle() {
    const { width, height } = this.viewport.frame;
    if (this.#scene.isAiming) this.#tap({ x: width / 2, y: height / 2 }, false);
  }

  /** @param {Focus} focus */
  #moveTo({ centre, others }) {
    const [now, frame] = [this.viewport.outlook, this.viewport.frame];
    const closest = LARGEST_IN_FOCUS / Math.max(this.viewport.picture.width, this.viewport.picture.height);
    if (others) this.viewport.glideTo(around(centre, others, frame, closest));
    else if (!isWithin(toFrame(centre, now, frame), frame, IN_VIEW))
      this.viewport.glideTo({ ...centre, scale: now.scale });
  }

  /**
   * Notes a tap, and returns whether it ends a double tap. The first tap has changed what the second would mean.
   * @param {Spot} at
   * @param {number} time
   */
  #isSecondTap(at, time) {
    const last = this.#lastTap;
    this.#lastTap = { ...at, time };
    return time - last.time < DOUBLE_TAP_MS && distance(at, last) <= TAP_WOBBLE;
  }

  /**
   * @param {Spot} at in the frame
   * @param {number} reach
   */
  #pointNear(at, reach) {
    const outlook = this.viewport.outlook;
    const spot = toPicture(at, outlook, this.viewport.frame);
    return nearest(this.#scene.points, (point) => distance(point, spot), reach / outlook.scale);
  }

  /**
   * @param {Spot} at in the frame
   * @param {boolean} isFinger
   */
  #target(at, isFinger) {
    const outlook = this.viewport.outlook;
    const spot = toPicture(at, outlook, this.viewport.frame);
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
    if (target.point || isWithin(target.spot, this.viewport.picture)) this.#scene.tap(target);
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
      const { scale } = this.viewport.outlook;
      return onPicture({ x: point.x + by.x / scale, y: point.y + by.y / scale }, this.viewport.picture);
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
    const [outlook, frame] = [this.viewport.outlook, this.viewport.frame];
    const [address, size] = [this.#address, this.viewport.picture];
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
