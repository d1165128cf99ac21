/**
 * A button often goes away when it is pressed. The second half of a double click or tap must then
 * not land on what has taken its place, such as a card or a dialog's answer.
 */

const DOUBLE_PRESS_MS = 400;
const MOUSE_SLOP_PX = 5;
const FINGER_SLOP_PX = 24;

/** @type {{control: Element, click: MouseEvent} | null} */
let first = null;
let isIgnoring = false;

/** @param {PointerEvent} press */
function isStray({ target, timeStamp, clientX, clientY, pointerType }) {
  if (!first || first.control.contains(/** @type {Node} */ (target))) return false;
  const { click } = first;
  const distance = Math.hypot(clientX - click.clientX, clientY - click.clientY);
  const slop = pointerType === "mouse" ? MOUSE_SLOP_PX : FINGER_SLOP_PX;
  return timeStamp - click.timeStamp < DOUBLE_PRESS_MS && distance < slop;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreStraySecondPresses() {
  const beforeAllOthers = { capture: true };
  addEventListener(
    "pointerdown",
    (event) => {
      isIgnoring = isStray(event);
      if (isIgnoring) ignore(event);
    },
    beforeAllOthers,
  );
  addEventListener(
    "click",
    (event) => {
      // A key's click has no count.
      if (!event.detail || !(event.target instanceof Element)) return;
      if (isIgnoring) return ignore(event);
      const control = event.target.closest("button");
      first = control && { control, click: event };
    },
    beforeAllOthers,
  );
}
