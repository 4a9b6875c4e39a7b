// Which part of the picture shows in the frame. A spot is in the picture's pixels, or in the frame's where it says so.

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number, scale: number}} Outlook the centre, and the frame's pixels to one of the picture's */

const CLOSEST = 12; // times the scale at which the whole picture shows
const LEAST_CLOSEST = 4; // so that a huge picture can still be read
const FARTHEST = 0.8;
const MARGIN = 56; // of the frame, round whatever is brought into view

/**
 * @param {Size} picture
 * @param {Size} frame
 * @returns {Outlook}
 */
export function whole(picture, frame) {
  const scale = Math.min(frame.width / picture.width, frame.height / picture.height);
  return { x: picture.width / 2, y: picture.height / 2, scale };
}

/**
 * The centre stays on the picture, so that a province at its edge can be centred and the picture cannot be lost.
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
 * Centred on one spot, and as close as shows the others too.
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
 * @param {Spot} one
 * @param {Spot} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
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

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
function between(least, value, most) {
  return Math.min(most, Math.max(least, value));
}
