/** A lobby's options: the host changes them, and everyone sees the change. */

import { gettext } from "../../i18n.js";
import { reportingTo, request } from "../../net/http.js";
import { find, write } from "../dom.js";

/** @import { Race } from "../../net/messages.js" */

export class Options {
  /** @type {HTMLFormElement} */
  #form = find("[data-options]");
  #shown = "";
  /** Settles once the server has answered the latest change, and says whether it took it. */
  saved = Promise.resolve(true);

  /**
   * @param {string} code
   * @param {HTMLElement} alert
   */
  constructor(code, alert) {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", ({ target }) => {
      const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
      const change = { [name]: type === "checkbox" ? checked : value.trim() || null };
      const save = () =>
        reportingTo(alert, () => request("PATCH", `/api/v1/races/${code}`, change));
      // One at a time, so that the last change made is the last one stored.
      this.saved = this.saved.then(save).then(() => !alert.textContent);
    });
  }

  /**
   * @param {Race} race
   * @param {boolean} isHost
   */
  show(race, isHost) {
    const { variant, deal, time_limit_s, countdown_s, autoplay, open_boards } = race;
    const values = { variant, deal, time_limit_s, countdown_s, autoplay, open_boards };
    const state = JSON.stringify([values, race.deal_typed, isHost]);
    if (state === this.#shown) return;
    this.#shown = state;

    find("fieldset", this.#form).toggleAttribute("disabled", !isHost);
    for (const [name, value] of Object.entries(values)) {
      const field = this.#field(name);
      if (typeof value === "boolean") field.checked = value;
      else if (field !== document.activeElement) field.value = String(value ?? "");
    }
    const chosenDeal = deal ? `#${deal}` : gettext("host’s deal");
    this.#field("deal").placeholder = race.deal_typed ? chosenDeal : gettext("Random");
    const summary = [
      this.#label("variant", variant),
      race.deal_typed && chosenDeal,
      this.#label("time_limit_s", time_limit_s),
      !autoplay && gettext("no autoplay"),
      open_boards && gettext("open cards"),
    ];
    write(find("[data-summary]"), summary.filter(Boolean).join(" · "));
  }

  /**
   * @param {string} name
   * @returns {HTMLInputElement}
   */
  #field(name) {
    return find(`[name=${name}]`, this.#form);
  }

  /**
   * @param {string} name
   * @param {string | number} value
   */
  #label(name, value) {
    return this.#field(name).querySelector(`[value="${value}"]`)?.textContent;
  }
}
