// Turns a mouse, fingers and a wheel into taps, drags, pans and zooms. Spots are in the frame's pixels.
import { distance } from "./outlook.js";

/** @import { Spot } from "./outlook.js" */
/**
 * @typedef {object} Held something that is being dragged
 * @property {(by: Spot) => void} move from where it was picked up
 * @property {(by: Spot) => void} drop
 * @property {() => void} cancel
 */
/**
 * @typedef {object} Listener
 * @property {(at: Spot, isFinger: boolean) => void} tap
 * @property {(at: Spot, isFinger: boolean) => Held | undefined} grab with nothing to hold, a drag pans
 * @property {(by: Spot) => void} pan
 * @property {(factor: number, about: Spot) => void} zoom
 * @property {(at: Spot) => void} hover
 */

const MOUSE_WOBBLE = 4; // pixels that a tap may travel
const FINGER_WOBBLE = 9;
const DOUBLE_TAP_MS = 350;
const ZOOM_PER_PIXEL = 0.0015;
const ZOOM_PER_PINCHED_PIXEL = 0.01; // a trackpad's pinch comes as a wheel with Ctrl, in small steps
const ZOOM_PER_LINE = 0.05;

export class Gestures {
  /** @type {Map<number, Spot>} */
  #pointers = new Map();
  /** @type {{from: Spot, isFinger: boolean, isTap: boolean, held: Held | undefined} | null} */
  #press = null;
  #lastTap = { x: 0, y: 0, time: -Infinity };

  /**
   * @param {HTMLElement} frame
   * @param {Listener} listener
   */
  constructor(frame, listener) {
    this.frame = frame;
    this.listener = listener;
    frame.onpointerdown = (event) => this.#down(event);
    frame.onpointermove = (event) => this.#move(event);
    frame.onpointerup = (event) => this.#up(event);
    frame.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      this.cancel();
    };
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Otherwise Chrome ends a flick with an unseen fling, and spends the next tap on stopping it.
    frame.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  /** Whatever is held goes back to where it was. */
  cancel() {
    this.#press?.held?.cancel();
    this.#press = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const from = this.#spot(event);
    this.#pointers.set(event.pointerId, from);
    this.frame.setPointerCapture(event.pointerId);
    if (this.#pointers.size > 1) return this.cancel();
    const isFinger = event.pointerType === "touch";
    this.#press = { from, isFinger, isTap: true, held: this.listener.grab(from, isFinger) };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, now] = [this.#pointers.get(event.pointerId), this.#spot(event)];
    if (!last) return this.listener.hover(now);
    const other = [...this.#pointers.values()].find((spot) => spot !== last);
    this.#pointers.set(event.pointerId, now);
    if (other) return this.#pinch(last, now, other);
    const press = this.#press;
    if (press && distance(press.from, now) > (press.isFinger ? FINGER_WOBBLE : MOUSE_WOBBLE)) press.isTap = false;
    if (press?.isTap) return;
    if (press?.held) press.held.move(difference(now, press.from));
    else this.listener.pan(difference(now, last));
  }

  /**
   * Two fingers pan too, for a picture so full of points that one finger would always pick one up.
   * @param {Spot} last
   * @param {Spot} now
   * @param {Spot} other
   */
  #pinch(last, now, other) {
    this.listener.pan({ x: (now.x - last.x) / 2, y: (now.y - last.y) / 2 });
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    this.listener.zoom((distance(now, other) || 1) / (distance(last, other) || 1), middle);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!this.#pointers.delete(event.pointerId) || !press) return;
    this.#press = null;
    if (!press.isTap) return press.held?.drop(difference(this.#spot(event), press.from));
    // The first tap of a double one has changed what a tap means, so the second would do something unmeant.
    const isSoon = event.timeStamp - this.#lastTap.time < DOUBLE_TAP_MS;
    const isSecond = isSoon && distance(press.from, this.#lastTap) <= FINGER_WOBBLE;
    this.#lastTap = { ...press.from, time: event.timeStamp };
    if (!isSecond) this.listener.tap(press.from, press.isFinger);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const perPixel = event.ctrlKey ? ZOOM_PER_PINCHED_PIXEL : ZOOM_PER_PIXEL;
    const perStep = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? perPixel : ZOOM_PER_LINE;
    this.listener.zoom(Math.exp(-event.deltaY * perStep), this.#spot(event));
  }

  /** @param {MouseEvent} event */
  #spot(event) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}

/**
 * @param {Spot} to
 * @param {Spot} from
 */
function difference(to, from) {
  return { x: to.x - from.x, y: to.y - from.y };
}
