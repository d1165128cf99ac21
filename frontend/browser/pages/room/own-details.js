/** Lets a player change their name and emblem without leaving the lobby, where the race may start. */

import { reportingTo, request } from "../../net/http.js";
import { api } from "../../net/urls.js";
import { openDialog } from "../dialogs.js";
import { find, write } from "../dom.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Player } from "../../net/messages.js" */

const PARTS = /** @type {const} */ (["emblem", "colour"]);

export class OwnDetails {
  /** @type {HTMLDialogElement} */
  #dialog = find("#own-details");
  /** @type {HTMLFormElement} */
  #form = find("form", this.#dialog);
  #live;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      reportingTo(find("[role=alert]", this.#dialog), () => this.#save());
    });
  }

  /** Open the dialog at the emblem that the player has here, with the others' ruled out. */
  open() {
    const { race, seat } = this.#live;
    const others = race.seats.filter((each) => each !== seat).map(({ player }) => player);
    for (const part of PARTS) {
      const inputs = [...this.#form.querySelectorAll("input")].filter(({ name }) => name === part);
      const taken = new Set(others.map((player) => String(player[part])));
      for (const input of inputs) {
        input.checked = input.value === seat?.player[part];
        // In a room so large that all are in use, they are shared.
        input.disabled = !input.checked && taken.has(input.value) && taken.size < inputs.length;
      }
    }
    find("[data-emblem-picker]", this.#form).dataset.colour = seat?.player.colour;
    // Their own name would change, but not the one that this room shows.
    find("[data-own-name]", this.#form).hidden = Boolean(seat?.renamed);
    openDialog(this.#dialog.id);
  }

  /** Send what has changed, so that an emblem which only stands in here does not become theirs. */
  async #save() {
    const shown = this.#live.seat?.player;
    const fields = new FormData(this.#form);
    const changed = PARTS.filter((part) => fields.get(part) !== shown?.[part]);
    const names = [...changed, ...(String(fields.get("name")).trim() ? ["name"] : [])];
    const changes = Object.fromEntries(names.map((name) => [name, fields.get(name)]));
    showInHeader(await request("PATCH", api.me, changes));
    this.#dialog.close();
  }
}

/** @param {Player} player */
function showInHeader({ name, emblem, colour }) {
  write(find(".menu-name"), name);
  const drawing = document.querySelector(".site-header .emblem");
  drawing?.setAttribute("data-colour", colour);
  drawing?.querySelector("use")?.setAttribute("href", `#emblem-${emblem}`);
}
