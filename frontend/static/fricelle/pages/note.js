/** One discreet line over the table. A lost connection outranks whatever else it has to say. */

import { gettext } from "../i18n.js";
import { timeUpMs } from "../net/live-race.js";
import { find, write } from "./dom.js";

/** @import { LiveRace } from "../net/live-race.js" */

// Most drops are mended sooner than this, and then the player need never know.
const GRACE_MS = 1200;

export class Note {
  #element = find("[data-note]");
  #downSince = 0;
  #timer = 0;

  /**
   * @param {LiveRace | null} live
   * @param {string} otherwise
   */
  show(live, otherwise) {
    clearTimeout(this.#timer);
    this.#downSince = live?.line === "down" ? this.#downSince || performance.now() : 0;
    const isDown = this.#downSince > 0 && performance.now() - this.#downSince >= GRACE_MS;
    if (this.#downSince) this.#timer = setTimeout(() => this.show(live, otherwise), GRACE_MS);
    this.#element.classList.toggle("offline", isDown);
    write(this.#element, isDown ? whileDown(live) : live?.complaint || otherwise);
  }
}

/** @param {LiveRace | null} live */
function whileDown(live) {
  if (live?.seat?.status !== "playing") return gettext("Reconnecting…");
  if (live.elapsedMs > timeUpMs(live.race)) {
    return gettext("Reconnecting… Time is up, so unsent moves no longer count.");
  }
  return live.game?.isOver
    ? gettext("Waiting for signal to send your result…")
    : gettext("Reconnecting… Play on: your moves are kept.");
}
