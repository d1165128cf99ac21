/** Shows the host's controls over the room: the lock, calling time and the list of players. */

import { html, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { gettext } from "../../i18n.js";
import { reportingTo, request } from "../../net/http.js";
import { isTimeCalled } from "../../net/live-race.js";
import { api } from "../../net/urls.js";
import { find } from "../dom.js";
import { emblemOf, nameOf } from "../people.js";
import { menuButtonFor, SeatMenu } from "./seat-menu.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Player } from "../../net/messages.js" */

export class Hosting {
  /** @type {HTMLDialogElement} */
  #dialog = find("#hosting");
  #locks = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-lock]")]);
  #openers = [...document.querySelectorAll("[data-opens=hosting]")];
  #seatMenu;
  #live;
  /** @type {boolean | undefined} Other news must not flip a box whose change is on its way. */
  #shownLocked;

  /** @param {LiveRace} live */
  constructor(live) {
    const { code } = live.race;
    this.#live = live;
    this.#seatMenu = new SeatMenu(live);
    for (const lock of this.#locks) {
      const alert = find("[role=alert]", lock.closest(".panel") ?? document);
      lock.addEventListener("change", () =>
        reportingTo(alert, () =>
          request("POST", api.race(code, "lock"), { locked: lock.checked }).catch((refusal) => {
            lock.checked = live.race.locked;
            throw refusal;
          }),
        ),
      );
    }
    find("[data-time-call] button").addEventListener("click", () =>
      reportingTo(find("[role=alert]", this.#dialog), async () => {
        await request("POST", api.race(code, "call-time"));
        this.#dialog.close();
      }),
    );
    for (const opener of this.#openers) opener.addEventListener("click", () => this.#fill());
  }

  show() {
    const { race, isHost, hasOtherPeople } = this.#live;
    const isOffered = isHost && hasOtherPeople && ["countdown", "racing"].includes(race.status);
    for (const opener of this.#openers) opener.toggleAttribute("hidden", !isOffered);
    for (const lock of this.#locks) {
      if (race.locked !== this.#shownLocked) lock.checked = race.locked;
      lock.toggleAttribute("disabled", !isHost);
    }
    this.#shownLocked = race.locked;
    if (!isOffered) this.#dialog.close();
    if (this.#dialog.open) this.#fill();
    this.#seatMenu.show();
  }

  #fill() {
    const { race, you } = this.#live;
    const waiting = race.series?.waiting ?? [];
    const seated = race.seats.filter(({ pace }) => !pace).map(({ player }) => player);
    const guests = [...seated, ...waiting].filter(({ id }) => id !== you);
    const joinsNext = gettext("joins next round");
    /** @param {Player} player */
    const rowOf = (player) => html`
      <li>
        ${emblemOf(player)}${nameOf(player)}
        ${waiting.includes(player) ? html`<span class="tag">${joinsNext}</span>` : ""}
        ${menuButtonFor(player)}
      </li>`;
    render(
      repeat(guests, ({ id }) => id, rowOf),
      find("ul", this.#dialog),
    );
    find("[data-time-call]").hidden = race.rated || isTimeCalled(race);
  }
}
