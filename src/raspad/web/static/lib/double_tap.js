// A press often puts another button under the finger. The second half of a double tap must not press that one.

const DOUBLE_TAP_MS = 400;
const FINGER = 30; // pixels

export function guardAgainstDoubleTaps() {
  /** @type {{event: MouseEvent, button: Element, label: string | null} | null} */
  let last = null;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const button = event.target instanceof Element && event.target.closest("button");
    const isByKeyboard = event.detail === 0;
    if (!button || isByKeyboard) return;
    const label = button.textContent; // an element may be drawn again as another button
    if (last && isSecondHalf(event, last.event) && (button !== last.button || label !== last.label)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { event, button, label };
  }

  addEventListener("click", onClick, { capture: true });
}

/**
 * @param {MouseEvent} event
 * @param {MouseEvent} first
 */
function isSecondHalf(event, first) {
  const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return event.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < FINGER;
}
