/** Shows what the host can do about one player. A `data-manage` button opens it for its value. */

import { html } from "lit-html";
import { gettext, interpolate } from "../../i18n.js";
import { reportingTo, request } from "../../net/http.js";
import { api } from "../../net/urls.js";
import { openDialog } from "../dialogs.js";
import { find, write } from "../dom.js";
import { iconOf } from "../icons.js";
import { describeDelay, giveHandicap } from "./handicaps.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Player, Seat } from "../../net/messages.js" */

const DELAYS_S = [0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600];

/**
 * Draw the button that opens the menu for a player.
 * @param {Player} player
 */
export function menuButtonFor(player) {
  const label = interpolate(gettext("Manage %(name)s"), player);
  return html`<button type="button" class="icon-button" aria-label=${label} value=${player.id} data-manage>${iconOf("more")}</button>`;
}

export class SeatMenu {
  /** @type {HTMLDialogElement} */
  #dialog = find("#seat");
  /** @type {HTMLSelectElement} */
  #cells = find("[name=cells]", this.#dialog);
  /** @type {HTMLSelectElement} */
  #delay = find("[name=delay_s]", this.#dialog);
  /** @type {HTMLInputElement} */
  #name = find("[name=name]", this.#dialog);
  #alert = find("[role=alert]", this.#dialog);
  #notice = find("[role=status]", this.#dialog);
  #live;
  #playerId = "";
  #isAskingToHandOver = false;
  #saving = Promise.resolve();

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    document.addEventListener("click", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("[data-manage]")?.getAttribute("value");
      if (id) this.#open(id);
    });
    find("[data-renaming]").addEventListener("submit", (event) => {
      event.preventDefault();
      reportingTo(this.#alert, () => this.#rename());
    });
    find("[data-handicap]").addEventListener("change", () => {
      // One at a time, so that the last change made is the last one stored.
      const [cells, delay_s] = [Number(this.#cells.value), Number(this.#delay.value)];
      const handicap = { player: this.#playerId, cells, delay_s };
      this.#saving = this.#saving.then(() => reportingTo(this.#alert, () => this.#save(handicap)));
    });
    find("[data-make-host] button").addEventListener("click", ({ detail }) => {
      // The second half of a double click must not answer the question that the first has asked.
      if (detail <= 1) reportingTo(this.#alert, () => this.#handOver());
    });
    find("[data-removal] button").addEventListener("click", () =>
      reportingTo(this.#alert, () => this.#remove()),
    );
  }

  get #seat() {
    return this.#live.race.seats.find(({ player }) => player.id === this.#playerId);
  }

  get #player() {
    const { series } = this.#live.race;
    return this.#seat?.player ?? series?.waiting.find(({ id }) => id === this.#playerId);
  }

  /** Whether removing the player also bars them. An absent one may be on the way back. */
  get #wouldBar() {
    const seat = this.#seat;
    return !seat?.pace && seat?.here !== false;
  }

  show() {
    if (!this.#dialog.open) return;
    const { race, you, isHost } = this.#live;
    const seat = this.#seat;
    const player = this.#player;
    if (!player || !isHost) return this.#dialog.close();

    const isLobby = race.status === "lobby";
    write(find("h2", this.#dialog), player.name);
    find("[data-renaming]").hidden = player.id === you || Boolean(seat?.pace);
    find("[data-handicap]").hidden = !isLobby;
    this.#cells.disabled = race.variant === "bakers";
    find("[data-measures]", this.#dialog).hidden = player.id === you;
    find("[data-make-host]").hidden = !seat || Boolean(seat.pace) || race.status === "finished";
    write(
      find("[data-make-host] button"),
      this.#isAskingToHandOver ? gettext("Yes, give the room away") : gettext("Make host"),
    );
    write(
      find("[data-removal] button"),
      this.#wouldBar ? gettext("Remove and keep out") : gettext("Free the seat"),
    );
    const consequence =
      seat && !isLobby
        ? gettext("They can finish this game, but join no later round or rematch.")
        : gettext("They can still watch, but not join again. This cannot be undone.");
    write(find("[data-removal] p"), this.#wouldBar ? consequence : "");
  }

  /** @param {string} playerId */
  #open(playerId) {
    this.#playerId = playerId;
    this.#isAskingToHandOver = false;
    write(this.#alert, "");
    write(this.#notice, "");
    this.#name.value = "";
    if (this.#seat) this.#showHandicap(this.#seat);
    openDialog(this.#dialog.id);
    this.show();
  }

  /** @param {Seat} seat */
  #showHandicap({ cells, delay_ms }) {
    const delays = [...new Set([...DELAYS_S, delay_ms / 1000])]
      .filter((seconds) => seconds < this.#live.race.time_limit_s)
      .sort((a, b) => a - b);
    this.#delay.replaceChildren(
      ...delays.map((s) => new Option(s ? describeDelay(s * 1000) : gettext("None"), String(s))),
    );
    this.#delay.value = String(delay_ms / 1000);
    this.#cells.value = String(cells);
  }

  /** @param {import("./handicaps.js").Handicap} handicap */
  async #save(handicap) {
    try {
      await giveHandicap(this.#live.race.code, handicap);
    } catch (error) {
      if (this.#seat) this.#showHandicap(this.#seat);
      throw error;
    }
  }

  /** A host who does not play is asked first, since they are left with no place in the room. */
  async #handOver() {
    if (this.#live.isSeatlessHost && !this.#isAskingToHandOver) {
      this.#isAskingToHandOver = true;
      return this.show();
    }
    await this.#post("host");
  }

  async #rename() {
    await this.#post("rename", { name: this.#name.value });
    this.#name.value = "";
    write(this.#notice, gettext("Renamed, for this room only."));
  }

  async #remove() {
    await this.#post("remove", { bar: this.#wouldBar });
    // After the start their seat stays, so nothing else would show that it worked.
    if (this.#live.race.status !== "lobby" && this.#seat) {
      const text = gettext("%(name)s will be kept out after this game.");
      write(this.#notice, interpolate(text, this.#seat.player));
    }
  }

  /** @param {string} action */
  #post(action, more = {}) {
    const body = { player: this.#playerId, ...more };
    return request("POST", api.race(this.#live.race.code, action), body);
  }
}
