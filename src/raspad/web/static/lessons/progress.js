// Which steps have been passed. It is kept on this device, and nowhere else.
import { Device } from "../lib/device.js";

const device = new Device("lessons");

/**
 * @param {string} lesson
 * @param {number} step
 */
export function markPassed(lesson, step) {
  device.write(`passed/${lesson}/${step}`, true);
}

/**
 * Lists the numbers of the steps that are still to pass.
 * @param {string} lesson
 * @param {number} steps how many it has
 */
export function stepsLeft(lesson, steps) {
  const numbers = Array.from({ length: steps }, (_, index) => index + 1);
  return numbers.filter((step) => !device.read(`passed/${lesson}/${step}`));
}
