/** Shows the big screen's invitation. The server draws the QR code, so a rematch's is fetched. */

import { find } from "../dom.js";

/** @import { Race } from "../../net/messages.js" */

const RETRY_MS = 3000;

export class Invitation {
  #element = find("[data-invitation]");
  #askedAt = Number.NEGATIVE_INFINITY;

  /** @param {Race} race */
  show({ code, series, locked }) {
    const isCurrent = this.#element.dataset.invitation === (series?.code ?? code);
    this.#element.hidden = locked || !isCurrent;
    find("[data-locked]").hidden = !locked;
    if (!isCurrent && performance.now() - this.#askedAt > RETRY_MS) this.#fetch(code);
  }

  /** @param {string} code */
  async #fetch(code) {
    this.#askedAt = performance.now();
    const html = await fetch(`/r/${code}/screen`)
      .then((response) => response.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = page.querySelector("[data-invitation]");
    if (!(fresh instanceof HTMLElement)) return;
    this.#element.replaceWith(fresh);
    this.#element = fresh;
  }
}
