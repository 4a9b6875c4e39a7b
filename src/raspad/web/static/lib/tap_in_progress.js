// Puts off drawing while a finger or a mouse is down on a control.
// A browser drops the tap if the control is moved or replaced before the click, as any reply or poll may cause.

const CONTROLS = "button, a, summary, label, [type=checkbox], [type=radio]";
const LONGEST_TAP_MS = 5000;
const CLICK_DELAY_MS = 1000; // how long after the finger lifts a click may still come

/** @type {Set<() => void>} */
const postponed = new Set();
let isTapping = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * Calls `action` now, or after the tap that is in progress.
 * @param {() => void} action
 */
export function outsideTaps(action) {
  if (isTapping) postponed.add(action);
  else {
    postponed.delete(action);
    action();
  }
}

/** @param {number} milliseconds */
function endIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    isTapping = false;
    for (const action of postponed) outsideTaps(action);
  }, milliseconds);
}

/** @param {Event} event */
function begin({ target }) {
  if (!(target instanceof Element && target.closest(CONTROLS))) return;
  isTapping = true;
  endIn(LONGEST_TAP_MS);
}

/** Ends the tap. What was put off waits until the event's own handlers have seen the page as the person did. */
function end() {
  if (!isTapping) return;
  isTapping = false;
  endIn(0);
}

globalThis.addEventListener?.("pointerdown", begin, true);
globalThis.addEventListener?.("pointerup", () => isTapping && endIn(CLICK_DELAY_MS), true);
// A field that the tap leaves sends `change`, and the control must be drawn with the new value before its click.
for (const name of ["click", "pointercancel", "contextmenu", "change"]) globalThis.addEventListener?.(name, end, true);
