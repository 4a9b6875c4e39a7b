// The keyboard. A shortcut presses the button that names it in `aria-keyshortcuts`, so it does just what is on show.

/** @import { Canvas } from "./canvas.js" */

/** @type {Record<string, string>} */
const SYNONYMS = { " ": "Space", "=": "+", Backspace: "Delete", "Control+Y": "Control+Shift+Z" };

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const name = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}${key}` : key;
  return SYNONYMS[name] ?? name;
}

/**
 * Whether the focused element has its own use for this key.
 * @param {Element} target
 * @param {string} name
 */
function keeps(target, name) {
  if (target.closest("dialog")) return true;
  if (name === "Escape") return false;
  if (target.matches("input:is([type=text], [type=number])")) return true;
  if (target.matches("select")) return !name.startsWith("Control+");
  return ["Space", "Enter"].includes(name) && target.matches("button, summary, input, a");
}

/**
 * @param {Canvas} canvas
 * @param {() => void} onEscape
 */
export function listenToKeys(canvas, onEscape) {
  addEventListener("keydown", (event) => {
    const [name, target] = [nameOf(event), /** @type {Element} */ (event.target)];
    if (event.altKey || keeps(target, name)) return;
    const shortcut = [...document.querySelectorAll("button")].find((each) => each.ariaKeyShortcuts === name);
    if (target === canvas.frame && name === event.key && canvas.viewport.panByKey(event)) return event.preventDefault();
    if (name === "Escape") {
      canvas.gestures.cancel();
      onEscape();
    } else if (name === "Enter" && target === canvas.frame) {
      if (!event.repeat) canvas.tapMiddle();
    } else if (shortcut) {
      if (!event.repeat) shortcut.click(); // a key held down must not confirm provinces unseen
    } else return;
    event.preventDefault();
  });
  returnFocusAfterClicks(canvas.frame);
}

/**
 * Gives the focus back to the picture after a click on a control.
 * Otherwise Space would press the last button that the mouse did, and not the one that it is for.
 * @param {HTMLElement} frame
 */
function returnFocusAfterClicks(frame) {
  let isByPointer = false;
  const giveBack = (/** @type {string} */ controls) => (/** @type {Event} */ event) => {
    const control = /** @type {Element} */ (event.target).closest(controls);
    if (isByPointer && control && !control.closest("dialog, form")) frame.focus({ preventScroll: true });
  };
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  addEventListener("click", giveBack("button, summary, a"), true);
  addEventListener("change", giveBack("select, [type=checkbox], [type=file]"), true);
}
