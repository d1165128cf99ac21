/**
 * Shows a one-line note over the table. A warning about unsent moves comes before any other text.
 */

import { gettext } from "../i18n.js";
import { find, write } from "./dom.js";
import { showSignedOut } from "./signed-out.js";

/** @import { Delivery } from "../net/live-race.js" */

// Most lost connections come back sooner than this, and then the player need not be told.
const GRACE_MS = 1200;
const POLL_MS = 400;

export class Note {
  #element = find("[data-note]");
  #timer = 0;

  /**
   * Show the state of the connection if something is wrong, and the text `otherwise` if not.
   * @param {{delivery: Delivery}} source
   * @param {string} otherwise
   */
  show(source, otherwise) {
    const { delivery } = source;
    const { id, waitingSince, waiting, isSignedOut, errorText } = delivery;
    clearTimeout(this.#timer);
    if (waitingSince) this.#timer = setTimeout(() => this.show(source, otherwise), POLL_MS);
    const isLate = !isSignedOut && waitingSince > 0 && performance.now() - waitingSince >= GRACE_MS;
    this.#element.classList.toggle("offline", isLate);
    write(this.#element, isLate ? describeWait(waiting) : errorText || otherwise);
    showSignedOut(delivery);
    // This tells unsent.js to leave this game's log alone, since the table sends it.
    if (document.body.dataset.game !== (id ?? "")) document.body.dataset.game = id ?? "";
    if (isLate && waiting === "result") document.body.dataset.waitingResult = "true";
    else delete document.body.dataset.waitingResult;
  }
}

/** @param {Delivery["waiting"]} waiting */
const describeWait = (waiting) =>
  ({
    nothing: gettext("Reconnecting…"),
    too_late: gettext("Reconnecting… Time is up, so unsent moves no longer count."),
    limited: gettext("That is many games in a short time. This one is kept, and is sent later."),
    result: gettext("Waiting for signal to send your result…"),
    moves: gettext("Reconnecting… Play on: your moves are kept."),
  })[waiting];
