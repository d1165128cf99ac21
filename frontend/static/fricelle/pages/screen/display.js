/** Full screen, and a display that stays on. A browser may offer neither. */

import { find } from "../dom.js";

export function offerFullScreen() {
  const button = find("[data-full-screen]");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  document.addEventListener("fullscreenchange", () => {
    button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
  });
}

/** The lock is lost whenever the tab is hidden, and some browsers grant it only after a click. */
export function stayAwake() {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock;
  const ask = async () => {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  };
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask);
  ask();
}
