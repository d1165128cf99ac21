/** Lets the host change a lobby's options, and shows them to everyone. */

import { gettext } from "../../i18n.js";
import { reportingTo, request } from "../../net/http.js";
import { api } from "../../net/urls.js";
import { find, write } from "../dom.js";

/** @import { Race } from "../../net/messages.js" */

export class OptionsForm {
  /** @type {HTMLFormElement} */
  #form = find("[data-options]");
  #shown = "";
  #series = "";
  #address;
  #saving = Promise.resolve();

  /**
   * @param {string} code
   * @param {HTMLElement} alert
   */
  constructor(code, alert) {
    this.#address = api.race(code);
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      // One at a time, so that the last change made is the last one stored. The field is read now,
      // since the answer to an earlier change may put its old value back.
      const entered = { checked: field.checked, value: field.value };
      this.#saving = this.#saving.then(() => reportingTo(alert, () => this.#save(field, entered)));
    });
  }

  /** Wait for what was changed. Throws Refusal while the box holds a number that is no deal. */
  async settle() {
    await this.#saving;
    const deal = this.#field("deal");
    if (deal.getAttribute("aria-invalid") === "true") await this.#save(deal);
  }

  /**
   * @param {HTMLInputElement} field
   * @param {{checked: boolean, value: string}} [entered]
   */
  async #save(field, { checked, value } = field) {
    const { name, type } = field;
    const change =
      name === "series"
        ? seriesOptions(value)
        : { [name]: type === "checkbox" ? checked : value.trim() || null };
    try {
      await request("PATCH", this.#address, change);
      field.removeAttribute("aria-invalid");
    } catch (error) {
      if (type === "checkbox") field.checked = !checked;
      else if (name === "series") field.value = this.#series;
      else field.setAttribute("aria-invalid", "true");
      throw error;
    }
  }

  /**
   * @param {Race} race
   * @param {boolean} isHost
   */
  show(race, isHost) {
    const { variant, deal, time_limit_s, autoplay, rated, open_boards } = race;
    const difficulty = race.deal_typed ? null : race.difficulty;
    this.#series = seriesChoice(race);
    // Each field of the form is named after the race's option that it shows.
    const names = [...this.#form.querySelectorAll("[name]")].map((f) => f.getAttribute("name"));
    const current = Object.entries({ ...race, series: this.#series, difficulty });
    const values = current.filter(([name]) => names.includes(name));
    const state = JSON.stringify([values, race.deal_typed, race.locked, isHost]);
    if (state === this.#shown) return;
    this.#shown = state;

    find("fieldset", this.#form).toggleAttribute("disabled", !isHost);
    for (const [name, value] of values) {
      const field = this.#field(name);
      if (typeof value === "boolean") field.checked = value;
      else if (!field.matches(":focus, [aria-invalid]")) field.value = String(value ?? "");
    }
    this.#field("difficulty").disabled = race.deal_typed;
    const chosenDeal = deal ? `#${deal}` : gettext("chosen deal");
    this.#field("deal").placeholder = race.deal_typed ? chosenDeal : gettext("Random");
    const summary = [
      this.#series && this.#label("series", this.#series),
      this.#label("variant", variant),
      race.deal_typed && chosenDeal,
      difficulty && this.#label("difficulty", difficulty),
      this.#label("time_limit_s", time_limit_s),
      rated && gettext("rated"),
      !autoplay && gettext("no autoplay"),
      open_boards && gettext("open cards"),
      race.unlisted && gettext("unlisted"),
      race.generated_names && gettext("made-up names"),
      race.locked && gettext("locked"),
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

/** @param {Race} race */
function seriesChoice({ rounds, first_to }) {
  if (rounds) return `rounds:${rounds}`;
  return first_to ? `first_to:${first_to}` : "";
}

/** @param {string} choice */
function seriesOptions(choice) {
  const [name, count] = choice.split(":");
  return choice ? { [name]: Number(count) } : { rounds: null, first_to: null };
}
