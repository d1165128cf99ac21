/** Runs the "New game" dialog, and remembers the rules that are chosen in it. */

import { gettext } from "../../i18n.js";
import { newKey, Refusal, reportingTo, request } from "../../net/http.js";
import { startGame } from "../../net/player.js";
import { isCutOff } from "../../net/reach.js";
import { api } from "../../net/urls.js";
import { find } from "../dom.js";
import { numberedDeal, randomDeal, readDealNumber } from "./dealing.js";

/** @import { Deal, Opening } from "./solo-game.js" */

const YEAR_S = 365 * 24 * 60 * 60;
// After this, the page draws a deal by itself.
const PATIENCE_MS = 2000;

export class NewGameDialog {
  /** @type {HTMLDialogElement} */
  #dialog = find("#new-game");
  /** @type {HTMLSelectElement} */
  #variant = find("[name=variant]", this.#dialog);
  /** @type {HTMLSelectElement} */
  #difficulty = find("[name=difficulty]", this.#dialog);
  /** @type {HTMLInputElement} */
  #autoplay = find("[name=autoplay]", this.#dialog);
  /** @type {HTMLInputElement} */
  #number = find("[name=number]", this.#dialog);
  #error = find("[data-error]", this.#dialog);
  #onChosen;
  #isBusy = false;
  /**
   * The request key for an unseen deal. It stays the same until an answer has come, so that trying
   * again finds a game that has begun unseen, and that would otherwise end the player's streak.
   */
  #unseenKey = newKey();
  /**
   * @type {Deal | null} A deal fetched in advance, so that "New deal" need not wait for the
   *   network.
   */
  #prefetched = null;

  /** @param {(opening: Opening, wasTyped: boolean) => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
    this.#autoplay.checked = !document.cookie.includes("fricelle_autoplay=false");
    this.#explainDifficulty();
    this.#difficulty.addEventListener("change", () => this.#explainDifficulty());
    this.#dialog.addEventListener("close", () => {
      this.#error.textContent = this.#number.value = "";
    });
    find("[data-rules-form]").addEventListener("change", () => this.#saveChoices());
    find("[data-random-form]").addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.submitter?.getAttribute("value") === "unseen") this.startUnseenDeal();
      else this.newDeal();
    });
    find("[data-number-form]").addEventListener("submit", (event) => {
      event.preventDefault();
      // An empty box is sent as 0, which is refused. Without a number the deal would be random.
      const number = this.#number.value.trim() || "0";
      const read = readDealNumber(number);
      if (read) this.playNumber(read);
      else this.#choose(async () => ({ fresh: await this.#fetchDeal({ number }) }), true);
    });
  }

  get autoplay() {
    return this.#autoplay.checked;
  }

  /**
   * Select the variant of the game now on the table, and fetch the next deal in advance.
   * @param {string} variant
   */
  follow(variant) {
    this.#variant.value = variant;
    if (!this.#usablePrefetched) this.#prefetch();
  }

  /** @param {boolean} isUnderWay */
  warnOfAbandoning(isUnderWay) {
    find("[data-abandons]").toggleAttribute("hidden", !isUnderWay);
  }

  newDeal() {
    const prefetched = this.#usablePrefetched;
    this.#prefetched = null;
    this.#choose(async () => ({ fresh: prefetched ?? (await this.#drawDeal()) }));
  }

  /**
   * @param {number} number
   * @param {string} [variant]
   */
  playNumber(number, variant = this.#variant.value) {
    this.#choose(async () => ({ fresh: numberedDeal(variant, number) }), true);
  }

  /** Start a game on a deal that nobody has seen. Its clock starts at once, and it has no help. */
  startUnseenDeal() {
    this.#choose(async () => {
      try {
        const snapshot = await startGame(api.startSolo, { ...this.#choices, key: this.#unseenKey });
        this.#unseenKey = newKey();
        return { snapshot };
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "unreachable") throw error;
        const message = gettext(
          "An unseen deal needs the server, which cannot be reached just now. Other deals do not.",
        );
        throw new Refusal({ code: error.code, message });
      }
    });
  }

  /** @param {boolean} isUnseen Whether Enter is to start an unseen deal, as the last was. */
  prefer(isUnseen) {
    for (const button of find("[data-random-form]").querySelectorAll("button")) {
      if (button.type !== "submit") continue;
      const isPreferred = (button.value === "unseen") === isUnseen;
      button.autofocus = isPreferred;
      button.classList.toggle("primary", isPreferred);
    }
  }

  get #choices() {
    const autoplay = String(this.autoplay);
    return { variant: this.#variant.value, difficulty: this.#difficulty.value, autoplay };
  }

  /** The prefetched deal if it fits the chosen variant and difficulty, and otherwise null. */
  get #usablePrefetched() {
    const [prefetched, { variant, difficulty }] = [this.#prefetched, this.#choices];
    const isAsHard = difficulty
      ? prefetched?.deal_difficulty === difficulty
      : !prefetched?.difficulty;
    return prefetched?.variant === variant && isAsHard ? { ...prefetched, difficulty } : null;
  }

  #explainDifficulty() {
    find("[data-off-form]").hidden = !this.#difficulty.value;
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

  /** Return a random deal from the server, or from this page if the server is away or slow. */
  async #drawDeal() {
    const { variant, difficulty } = this.#choices;
    try {
      if (!isCutOff()) return await this.#fetchDeal({}, PATIENCE_MS);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    return { ...randomDeal(variant), difficulty };
  }

  /**
   * @param {Record<string, string>} [query]
   * @param {number} [timeoutMs]
   * @returns {Promise<Deal>}
   */
  #fetchDeal(query = {}, timeoutMs = undefined) {
    const parameters = new URLSearchParams({ ...this.#choices, ...query });
    return request("GET", api.soloDeal(parameters), undefined, timeoutMs);
  }

  async #prefetch() {
    try {
      this.#prefetched = await this.#fetchDeal();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** Save the choices in cookies, since it is the server that deals the home page's game. */
  #saveChoices() {
    for (const [name, value] of Object.entries(this.#choices)) {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
      document.cookie = `fricelle_${name}=${value}; path=/; max-age=${YEAR_S}; samesite=lax`;
    }
  }
}
