// Pans and zooms a picture within a frame, for the replay, the game page and the editor.
// A spot is in the picture's units, or in the frame's pixels where it says so.

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number, scale: number}} Outlook the centre, and the frame's pixels to a picture's unit */

export const ZOOM_STEP = 1.4;
const GLIDE_MS = 200;
const KEY_PAN = 70; // pixels
const FINE_KEY_PAN = 6;
/** @type {Record<string, [x: number, y: number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Viewport {
  /** @type {Size} */
  picture = { width: 1, height: 1 };
  /** @type {Outlook | null} With none, the whole picture shows. */
  #wanted = null;
  #gliding = 0;

  /**
   * @param {HTMLElement} element the frame
   * @param {(wanted: Outlook, picture: Size, frame: Size) => Outlook} limit gives the nearest outlook that is allowed
   * @param {() => void} redraw
   */
  constructor(element, limit, redraw) {
    this.element = element;
    this.limit = limit;
    this.redraw = redraw;
    new ResizeObserver(redraw).observe(element);
  }

  /** @returns {Size} */
  get frame() {
    return { width: this.element.clientWidth || 1, height: this.element.clientHeight || 1 };
  }

  /** The part of the picture that shows now. */
  get outlook() {
    return this.limit(this.#wanted ?? whole(this.picture, this.frame), this.picture, this.frame);
  }

  get hasMoved() {
    return this.#wanted !== null;
  }

  showAll() {
    this.jumpTo(null);
  }

  /** @param {Outlook | null} outlook */
  jumpTo(outlook) {
    cancelAnimationFrame(this.#gliding);
    this.#wanted = outlook;
    this.redraw();
  }

  /** @param {Outlook} to */
  glideTo(to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jumpTo(to);
    const [from, began] = [this.outlook, performance.now()];
    const step = () => {
      const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const partWay = (/** @type {keyof Outlook} */ name) => from[name] + (to[name] - from[name]) * done;
      this.jumpTo({ x: partWay("x"), y: partWay("y"), scale: partWay("scale") });
      if (done < 1) this.#gliding = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {Spot} by in the frame's pixels */
  pan(by) {
    const { x, y, scale } = this.outlook;
    this.jumpTo({ x: x - by.x / scale, y: y - by.y / scale, scale });
  }

  /**
   * Pans if the key is an arrow, slowly with Shift. Returns whether it did.
   * @param {KeyboardEvent} event
   */
  panByKey({ key, shiftKey }) {
    const step = shiftKey ? FINE_KEY_PAN : KEY_PAN;
    if (key in ARROWS) this.pan({ x: ARROWS[key][0] * step, y: ARROWS[key][1] * step });
    return key in ARROWS;
  }

  /**
   * @param {number} factor
   * @param {Spot} [about] the spot of the frame that stays still
   */
  zoom(factor, about) {
    const now = this.outlook;
    const { scale } = this.limit({ ...now, scale: now.scale * factor }, this.picture, this.frame);
    this.jumpTo(zoomed(now, scale, about ? toPicture(about, now, this.frame) : now));
  }
}

/**
 * Returns the outlook that shows the whole picture.
 * @param {Size} picture
 * @param {Size} frame
 * @returns {Outlook}
 */
export function whole(picture, frame) {
  const scale = Math.min(frame.width / picture.width, frame.height / picture.height);
  return { x: picture.width / 2, y: picture.height / 2, scale };
}

/**
 * @param {Outlook} outlook
 * @param {number} scale
 * @param {Spot} still the spot of the picture that stays where it is in the frame
 * @returns {Outlook}
 */
export function zoomed(outlook, scale, still) {
  const kept = outlook.scale / scale;
  return { x: still.x + (outlook.x - still.x) * kept, y: still.y + (outlook.y - still.y) * kept, scale };
}

/**
 * @param {Spot} spot
 * @param {Outlook} outlook
 * @param {Size} frame
 */
export function toFrame(spot, { x, y, scale }, frame) {
  return { x: (spot.x - x) * scale + frame.width / 2, y: (spot.y - y) * scale + frame.height / 2 };
}

/**
 * @param {Spot} spot in the frame
 * @param {Outlook} outlook
 * @param {Size} frame
 */
export function toPicture(spot, { x, y, scale }, frame) {
  return { x: (spot.x - frame.width / 2) / scale + x, y: (spot.y - frame.height / 2) / scale + y };
}

/**
 * @param {Spot} one
 * @param {Spot} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
export function between(least, value, most) {
  return Math.min(most, Math.max(least, value));
}
