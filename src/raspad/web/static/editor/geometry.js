// Measures spots and lines on the editor's picture, and sets the limits of its pan and zoom.
import { between, distance, whole } from "../../../draw/replay/shared/viewport.js";

/** @import { Outlook, Size, Spot } from "../../../draw/replay/shared/viewport.js" */

const CLOSEST = 12; // times the scale at which the whole picture shows
const LEAST_CLOSEST = 4; // so that a huge picture can still be read
const FARTHEST = 0.8;
const MARGIN = 56; // of the frame, round whatever is brought into view

/**
 * Limits the zoom, and keeps the centre on the picture. So a province at the picture's edge can be centred.
 * @param {Outlook} outlook
 * @param {Size} picture
 * @param {Size} frame
 * @returns {Outlook}
 */
export function allowed(outlook, picture, frame) {
  const { scale } = whole(picture, frame);
  const closest = Math.max(scale * CLOSEST, LEAST_CLOSEST);
  return { ...onPicture(outlook, picture), scale: between(scale * FARTHEST, outlook.scale, closest) };
}

/**
 * Returns the closest outlook that is centred on one spot and shows the others too.
 * @param {Spot} centre
 * @param {Spot[]} others
 * @param {Size} frame
 * @param {number} closest the greatest scale
 * @returns {Outlook}
 */
export function around(centre, others, frame, closest) {
  const scales = others.flatMap((spot) => [
    (frame.width / 2 - MARGIN) / Math.abs(spot.x - centre.x),
    (frame.height / 2 - MARGIN) / Math.abs(spot.y - centre.y),
  ]);
  return { x: centre.x, y: centre.y, scale: Math.min(closest, ...scales) };
}

/**
 * @param {Spot} spot
 * @param {Size} size
 * @param {number} margin
 */
export function isWithin({ x, y }, size, margin = 0) {
  return x >= margin && x <= size.width - margin && y >= margin && y <= size.height - margin;
}

/**
 * @param {Spot} spot
 * @param {Size} picture
 */
export function onPicture({ x, y }, picture) {
  return { x: between(0, x, picture.width), y: between(0, y, picture.height) };
}

/**
 * @param {Spot} spot
 * @param {Spot} from
 * @param {Spot} to
 */
export function distanceToLine(spot, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = between(0, ((spot.x - from.x) * dx + (spot.y - from.y) * dy) / (dx * dx + dy * dy || 1), 1);
  return distance(spot, { x: from.x + along * dx, y: from.y + along * dy });
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} howFar
 * @param {number} reach
 * @returns {T | undefined}
 */
export function nearest(things, howFar, reach) {
  const within = things.filter((thing) => howFar(thing) <= reach);
  return within.sort((one, other) => howFar(one) - howFar(other))[0];
}
