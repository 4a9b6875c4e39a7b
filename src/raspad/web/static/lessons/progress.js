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

/**
 * Remembers that the course is finished, if no step of these lessons is left.
 * @param {{id: string, steps: number}[]} lessons all that apply
 */
export function noteIfFinished(lessons) {
  const isDone = lessons.length > 0 && lessons.every(({ id, steps }) => stepsLeft(id, steps).length === 0);
  if (isDone) device.write("finished", true);
}

export function hasFinishedLessons() {
  return Boolean(device.read("finished"));
}
