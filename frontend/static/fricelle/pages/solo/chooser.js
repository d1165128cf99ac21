/** The "New game" dialog, and the rules that it remembers. */

import { Refusal, reportingTo, request } from "../../net/http.js";
import { find } from "../dom.js";

/** @import { Deal, Opening } from "./solo.js" */

const YEAR_S = 365 * 24 * 60 * 60;

export class Chooser {
  /** @type {HTMLDialogElement} */
  #dialog = find("#new-game");
  /** @type {HTMLSelectElement} */
  #variant = find("[name=variant]", this.#dialog);
  /** @type {HTMLInputElement} */
  #autoplay = find("[name=autoplay]", this.#dialog);
  /** @type {HTMLInputElement} */
  #number = find("[name=number]", this.#dialog);
  #error = find("[data-error]", this.#dialog);
  #onChosen;
  #isBusy = false;
  /** @type {Deal | null} Drawn ahead of time, so that a new deal waits for no network. */
  #spare = null;

  /** @param {(opening: Opening, wasTyped: boolean) => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
    this.#autoplay.checked = !document.cookie.includes("fricelle_autoplay=false");
    this.#dialog.addEventListener("close", () => {
      this.#error.textContent = this.#number.value = "";
    });
    find("[data-rules-form]").addEventListener("change", () => this.#remember());
    find("[data-random-form]").addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.submitter?.getAttribute("value") === "timed") this.#timedGame();
      else this.newDeal();
    });
    find("[data-number-form]").addEventListener("submit", (event) => {
      event.preventDefault();
      // An empty box would mean a random deal.
      const number = this.#number.value.trim() || "0";
      this.#choose(async () => ({ fresh: await this.#ask({ number }) }), true);
    });
  }

  get autoplay() {
    return this.#autoplay.checked;
  }

  /** @param {string} variant Of the game now on the table. */
  follow(variant) {
    this.#variant.value = variant;
    if (this.#spare?.variant !== variant) this.#drawSpare();
  }

  /** @param {boolean} isUnderWay */
  warnOfAbandoning(isUnderWay) {
    find("[data-abandons]").toggleAttribute("hidden", !isUnderWay);
  }

  newDeal() {
    const spare = this.#spare?.variant === this.#variant.value ? this.#spare : null;
    this.#spare = null;
    this.#choose(async () => ({ fresh: spare ?? (await this.#ask()) }));
  }

  #timedGame() {
    const form = { variant: this.#variant.value, autoplay: String(this.autoplay) };
    this.#choose(async () => ({
      snapshot: await request("POST", "/solo/start", new URLSearchParams(form)),
    }));
  }

  /** @param {() => Promise<Opening>} open */
  async #choose(open, wasTyped = false) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    await reportingTo(this.#error, async () => {
      this.#onChosen(await open(), wasTyped);
      this.#dialog.close();
    });
    if (this.#error.textContent && !this.#dialog.open) this.#dialog.showModal();
    this.#isBusy = false;
  }

  /** @returns {Promise<Deal>} */
  #ask(query = {}) {
    const parameters = new URLSearchParams({ variant: this.#variant.value, ...query });
    return request("GET", `/solo/deal?${parameters}`);
  }

  async #drawSpare() {
    try {
      this.#spare = await this.#ask();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** In cookies, since the server deals the home page's game. */
  #remember() {
    const choices = { variant: this.#variant.value, autoplay: this.autoplay };
    for (const [name, value] of Object.entries(choices)) {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
      document.cookie = `fricelle_${name}=${value}; path=/; max-age=${YEAR_S}; samesite=lax`;
    }
  }
}
