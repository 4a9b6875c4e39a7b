// How a point and a line look, on the picture and in the legend. Their colours and dashes are in css/editor.css.
import { h } from "../lib/dom.js";

/** @import { Spot } from "../../../draw/replay/shared/viewport.js" */
/**
 * @typedef {object} Point
 * @property {string} id
 * @property {number} x
 * @property {number} y
 * @property {string} label
 * @property {string} name shown in place of the label under the mouse
 * @property {string[]} looks such as `current` or `guess`
 * @property {string} [colour]
 * @property {string} [ring] the colour of a ring round it
 * @property {{letter: string, colour: string}} [piece]
 */
/** @typedef {{id: string, from: Point, to: Point, looks: string[], tag?: string}} Line */

const LEAST_TAGGED = 48; // pixels; a shorter line would be hidden by its tag

/**
 * @param {Point} point
 * @param {Spot} at in the frame
 * @param {boolean} isHovered
 */
export function pointView({ id, label, name, looks, colour, ring, piece }, at, isHovered) {
  return h(
    "g.point",
    {
      key: id,
      "data-point": id,
      class: [...looks, isHovered ? "hovered" : ""].join(" ").trim(),
      transform: `translate(${at.x} ${at.y})`,
    },
    ring && h("circle.ring", { r: 11, stroke: ring }),
    h("circle.spot", { r: 5, style: colour && `fill: ${colour}` }),
    piece && [
      h("rect.piece", { x: 12, y: -8, width: 16, height: 16, rx: 3, fill: piece.colour }),
      h("text.letter", { x: 20, y: 4.5 }, piece.letter),
    ],
    h("text.label", { y: -13 }, isHovered ? name : label),
  );
}

/**
 * Draws a line. A pale casing keeps it visible on any picture, and a tag says its kind without colour.
 * @param {Omit<Line, "from" | "to">} line
 * @param {Spot} from in the frame
 * @param {Spot} to
 */
export function lineView({ id, looks, tag }, from, to) {
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  const hasRoom = Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_TAGGED;
  return h(
    "g.line",
    { key: id, "data-line": id || null, class: looks.join(" ") },
    h("line.casing", ends),
    h("line.ink", ends),
    tag && hasRoom && h("text.tag", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + 4.5 }, tag),
  );
}

/**
 * Draws a short stretch of line, to stand beside words.
 * @param {string[]} looks
 */
export function swatch(looks) {
  const line = lineView({ id: "", looks }, { x: 4, y: 7 }, { x: 36, y: 7 });
  return h("svg.swatch", { width: 40, height: 14, "aria-hidden": true }, line);
}
