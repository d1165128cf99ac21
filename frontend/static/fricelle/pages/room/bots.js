/** The host's way to seat a bot. */

import { reportingTo, request } from "../../net/http.js";
import { find } from "../dom.js";

export class Bots {
  #form = find("[data-add-bot]");
  /** @type {HTMLSelectElement} */
  #pace = find("select", this.#form);

  /**
   * @param {string} code
   * @param {HTMLElement} alert
   */
  constructor(code, alert) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const pace = this.#pace.value;
      reportingTo(alert, () => request("POST", `/api/v1/races/${code}/bots`, { pace }));
    });
  }

  /**
   * @param {boolean} isHost
   * @param {boolean} isAlone
   */
  show(isHost, isAlone) {
    this.#form.hidden = !isHost;
    find("[data-alone-hint]", this.#form).hidden = !isAlone;
  }

  /** @param {string} pace */
  describe(pace) {
    return find(`[value="${pace}"]`, this.#pace).textContent ?? "";
  }
}
