/** The clock, the move count and the deal's number, beside the table. */

import { gettext, interpolate } from "../i18n.js";
import { find, write } from "./dom.js";
import { boardAddress, clockTime, difficultyName, moveCount } from "./words.js";

const WARNING_MS = 60_000;

/**
 * @typedef {object} Reading
 * @property {number} elapsedMs
 * @property {boolean} isRunning
 * @property {number} [limitMs]
 */

export class Status {
  #clock = find("[data-clock]");
  #moves = find("[data-moves]");
  /** @type {HTMLAnchorElement} */
  #deal = find("[data-deal-link]");
  #variant = find("[data-variant]");
  #timer = 0;

  /** @param {string} round In words. Where room is short it takes the deal number's place. */
  addRound(round) {
    const label = document.createElement("span");
    label.className = "status-detail status-round";
    label.textContent = round;
    this.#clock.after(label);
  }

  /** @param {() => Reading} read */
  showClock(read) {
    clearTimeout(this.#timer);
    const { elapsedMs, isRunning, limitMs = Number.POSITIVE_INFINITY } = read();
    const leftMs = limitMs - elapsedMs;
    const isUrgent = isRunning && leftMs < WARNING_MS;
    const left = isUrgent && { time: clockTime(leftMs + 999) };
    write(this.#clock, left ? interpolate(gettext("%(time)s left"), left) : clockTime(elapsedMs));
    this.#clock.classList.toggle("urgent", isUrgent);
    if (isRunning) this.#timer = setTimeout(() => this.showClock(read), 1000 - (elapsedMs % 1000));
  }

  /**
   * @param {string} variant
   * @param {number | null} number
   * @param {number | undefined} moves
   * @param {string | null} [difficulty]
   */
  showGame(variant, number, moves, difficulty) {
    write(this.#moves, moves === undefined ? "" : moveCount(moves));
    /** @type {Record<string, string>} */
    const names = { bakers: gettext("Baker’s Game"), relaxed: gettext("Relaxed FreeCell") };
    write(this.#variant, [names[variant], difficultyName(difficulty)].filter(Boolean).join(" · "));
    write(this.#deal, `#${number}`);
    this.#deal.toggleAttribute("hidden", !number);
    const address = boardAddress(variant, number);
    if (this.#deal.pathname !== address) this.#deal.href = address;
  }
}
