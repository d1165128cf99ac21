/** The way on to the next race. */

import { gettext } from "../../i18n.js";
import { Refusal, request } from "../../net/http.js";

/** @import { Race } from "../../net/messages.js" */

const LOOK_AGAIN_MS = 2000;

export class Rematch {
  #address;
  #onChange;
  /** @type {string | null} */
  #followed = null;
  #hasBegun = false;

  /**
   * @param {string} code
   * @param {() => void} onChange
   */
  constructor(code, onChange) {
    this.#address = `/api/v1/races/${code}`;
    this.#onChange = onChange;
  }

  get isOpen() {
    return Boolean(this.#followed) && !this.#hasBegun;
  }

  get label() {
    if (!this.#followed) return gettext("Rematch");
    return this.#hasBegun ? gettext("Watch the rematch") : gettext("Join the rematch");
  }

  /** @param {string | null} next */
  follow(next) {
    if (!next || next === this.#followed) return;
    this.#followed = next;
    this.#look();
  }

  /** One that has begun or filled up can still be watched. Throws Refusal. */
  async enter() {
    try {
      /** @type {Race} */
      const { code } = await request("POST", `${this.#address}/rematch`);
      location.assign(`/r/${code}`);
    } catch (error) {
      const isClosed =
        error instanceof Refusal && ["race_started", "race_full"].includes(error.code);
      if (!isClosed) throw error;
      location.assign(`/r/${/** @type {Race} */ (await request("GET", this.#address)).next}?watch`);
    }
  }

  /** This race's socket has no news of the next one's start. */
  async #look() {
    try {
      if (!document.hidden) {
        /** @type {Race} */
        const { status } = await request("GET", `/api/v1/races/${this.#followed}`);
        this.#hasBegun = status !== "lobby";
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (["race_expired", "race_lost"].includes(error.code)) return;
    }
    if (this.#hasBegun) this.#onChange();
    else setTimeout(() => this.#look(), LOOK_AGAIN_MS);
  }
}
