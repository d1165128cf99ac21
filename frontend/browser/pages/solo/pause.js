/** Runs the Pause button, its warning, and the panel that lies on a paused game. */

import { openDialog } from "../dialogs.js";
import { find } from "../dom.js";

/** @import { SoloGame } from "./solo-game.js" */

export class Pause {
  /** @type {HTMLButtonElement} */
  #button = find("[data-pause]");
  #panel = find("[data-paused]");
  /** @type {SoloGame | undefined} */
  #solo;

  constructor() {
    this.#button.addEventListener("click", () => this.toggle());
    find("[data-resume]").addEventListener("click", () => this.toggle());
    find("[data-pause-anyway]").addEventListener("click", () => this.toggle(true));
  }

  /** @param {SoloGame} solo */
  show(solo) {
    this.#solo = solo;
    this.#button.toggleAttribute("hidden", !solo.allowsPause);
    this.#button.toggleAttribute("disabled", !solo.isUnderWay);
    if (solo.isPaused !== this.#panel.hidden) return;
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#panel.hidden = !solo.isPaused;
    this.#button.setAttribute("aria-pressed", String(solo.isPaused));
    if (solo.isPaused) requestAnimationFrame(() => find("[data-resume]").focus());
    else if (hadFocus) find("[data-table]").focus({ preventScroll: true });
  }

  /** Pause or play on. A game that still has a time to lose asks first. */
  toggle(isConfirmed = false) {
    const solo = this.#solo;
    if (!solo?.isUnderWay || !solo.allowsPause) return;
    if (solo.isUntimed || isConfirmed) solo.togglePause();
    else openDialog("first-pause");
  }
}
