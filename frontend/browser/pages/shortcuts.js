/** Binds the single keys that belong to a page, and not to its table. */

import { getSetting } from "../settings.js";

/**
 * @param {string} letter
 * @param {() => void} act
 */
export function onShortcut(letter, act) {
  addEventListener("keydown", (event) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    const isTaken = target instanceof Element && target.closest("dialog[open], select");
    if (key?.toLowerCase() !== letter || isTaken || repeat || ctrlKey || metaKey || altKey) return;
    if (!getSetting("shortcuts")) return;
    event.preventDefault();
    act();
  });
}
