// Turns a mouse, fingers and a wheel into taps, drags, pans and zooms. Spots are in the frame's pixels.
import { distance } from "./viewport.js";

/** @import { Spot, Viewport } from "./viewport.js" */
/**
 * @typedef {object} Held something that is being dragged
 * @property {(by: Spot) => void} move from where it was picked up
 * @property {(by: Spot) => void} drop
 * @property {() => void} cancel
 */
/**
 * @typedef {object} Listener
 * @property {(at: Spot, down: PointerEvent) => void} tap
 * @property {(at: Spot, isFinger: boolean) => Held | undefined} [grab] with nothing to hold, a drag pans
 * @property {(at: Spot) => void} [hover]
 */

export const TAP_WOBBLE = 9; // pixels that a tap may travel
const FINE_WOBBLE = 4; // for a mouse that holds something, so that it can move it a little
const ZOOM_PER_PIXEL = 0.0015;
const ZOOM_PER_PINCHED_PIXEL = 0.01; // a trackpad's pinch comes as a wheel with Ctrl, in small steps
const ZOOM_PER_LINE = 0.05;

export class Gestures {
  /** @type {Map<number, Spot>} */
  #pointers = new Map();
  /** @type {{from: Spot, down: PointerEvent, wobble: number, isTap: boolean, held: Held | undefined} | null} */
  #touch = null;

  /**
   * @param {HTMLElement} element what is touched
   * @param {Viewport} viewport
   * @param {Listener} listener
   */
  constructor(element, viewport, listener) {
    this.element = element;
    this.viewport = viewport;
    this.listener = listener;
    element.onpointerdown = (event) => this.#down(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup = (event) => this.#up(event);
    element.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      this.cancel();
    };
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Otherwise Chrome ends a flick with an unseen fling, and spends the next tap on stopping it.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  /** Ends the gesture, and puts back whatever is held. */
  cancel() {
    this.#touch?.held?.cancel();
    this.#touch = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const from = this.#spot(event);
    this.#pointers.set(event.pointerId, from);
    this.element.setPointerCapture(event.pointerId);
    if (this.#pointers.size > 1) return this.cancel();
    const isFinger = event.pointerType === "touch";
    const held = this.listener.grab?.(from, isFinger);
    this.#touch = { from, down: event, wobble: held && !isFinger ? FINE_WOBBLE : TAP_WOBBLE, isTap: true, held };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, now] = [this.#pointers.get(event.pointerId), this.#spot(event)];
    if (!last) return this.listener.hover?.(now);
    const other = [...this.#pointers.values()].find((spot) => spot !== last);
    this.#pointers.set(event.pointerId, now);
    if (other) return this.#pinch(last, now, other);
    const touch = this.#touch;
    if (touch && distance(touch.from, now) > touch.wobble) touch.isTap = false;
    if (touch?.isTap) return;
    if (touch?.held) touch.held.move(difference(now, touch.from));
    else this.viewport.pan(difference(now, last));
  }

  /**
   * Zooms and pans with two fingers. On a picture full of points, one finger would always pick a point up.
   * @param {Spot} last
   * @param {Spot} now
   * @param {Spot} other
   */
  #pinch(last, now, other) {
    this.viewport.pan({ x: (now.x - last.x) / 2, y: (now.y - last.y) / 2 });
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    this.viewport.zoom((distance(now, other) || 1) / (distance(last, other) || 1), middle);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const touch = this.#touch;
    if (!this.#pointers.delete(event.pointerId) || !touch) return;
    this.#touch = null;
    if (touch.isTap) this.listener.tap(touch.from, touch.down);
    else touch.held?.drop(difference(this.#spot(event), touch.from));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const perPixel = event.ctrlKey ? ZOOM_PER_PINCHED_PIXEL : ZOOM_PER_PIXEL;
    const perStep = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? perPixel : ZOOM_PER_LINE;
    this.viewport.zoom(Math.exp(-event.deltaY * perStep), this.#spot(event));
  }

  /** @param {MouseEvent} event */
  #spot(event) {
    const { left, top } = this.viewport.element.getBoundingClientRect();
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
