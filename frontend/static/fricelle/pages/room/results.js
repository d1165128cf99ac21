/** The standings once the player's own game has ended, and the way to the next race. */

import { gettext, interpolate } from "../../i18n.js";
import { Refusal, reportingTo, request } from "../../net/http.js";
import { hasEnded } from "../../net/live-race.js";
import { find, showRows, write } from "../dom.js";
import { boardAddress, dealAddress, score } from "../words.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Race, Seat } from "../../net/messages.js" */
/** @import { Standing } from "./standings.js" */

export class Results {
  #panel = find("[data-results]");

  /**
   * @param {string} code
   * @param {() => void} onDismiss
   */
  constructor(code, onDismiss) {
    for (const button of this.#panel.querySelectorAll("[data-dismiss]")) {
      button.addEventListener("click", onDismiss);
    }
    this.#part("rematch").addEventListener("click", () =>
      reportingTo(this.#part("error"), async () => location.assign(`/r/${await rematch(code)}`)),
    );
  }

  hide() {
    this.#panel.hidden = true;
  }

  /**
   * @param {LiveRace} live
   * @param {Standing[]} standings
   * @param {boolean} afterCelebration
   */
  show({ race, seat, game }, standings, afterCelebration) {
    write(this.#part("title"), headline(race, seat));
    showRows(find("tbody", this.#panel), find("template", this.#panel), standings, (row, each) => {
      row.classList.toggle("you", each.game === seat?.game);
      fill(row, each);
    });

    const canRematch = Boolean(seat) && race.kind === "friends";
    write(this.#part("rematch"), race.next ? gettext("Join the rematch") : gettext("Rematch"));
    this.#part("rematch").hidden = !canRematch;
    this.#link("alone", !canRematch && dealAddress(race.variant, race.deal));
    this.#link("next-link", !seat && race.next !== null && `/r/${race.next}`);
    this.#link("board-link", boardAddress(race.variant, race.deal));
    this.#part("finish-anyway").hidden = seat?.status !== "timed_out" || Boolean(game?.isOver);
    this.#part("watch").hidden = race.status === "finished";

    if (!this.#panel.hidden) return;
    this.#panel.classList.toggle("after-win", afterCelebration);
    this.#panel.hidden = false;
    this.#part("title").focus({ preventScroll: true });
  }

  /** @param {string} name */
  #part(name) {
    return find(`[data-${name}]`, this.#panel);
  }

  /**
   * @param {string} name
   * @param {string | false} address
   */
  #link(name, address) {
    this.#part(name).hidden = !address;
    if (address) this.#part(name).setAttribute("href", address);
  }
}

/**
 * The next race's code. One that has begun or filled up can still be watched.
 * @param {string} code
 */
async function rematch(code) {
  const address = `/api/v1/races/${code}`;
  try {
    return /** @type {Race} */ (await request("POST", `${address}/rematch`)).code;
  } catch (error) {
    if (!(error instanceof Refusal && ["race_started", "race_full"].includes(error.code))) {
      throw error;
    }
    return /** @type {Race} */ (await request("GET", address)).next;
  }
}

/**
 * @param {Race} race
 * @param {Seat | undefined} seat
 */
function headline(race, seat) {
  const count = race.seats.length;
  if (!seat) return gettext("Results");
  if (seat.status === "timed_out") return gettext("Time is up");
  if (seat.status === "resigned") return gettext("You resigned");
  if (seat.place === 1) return gettext("You won");
  return interpolate(gettext("Place %(place)s of %(count)s"), { place: seat.place ?? 0, count });
}

/**
 * @param {HTMLElement} row
 * @param {Standing} seat
 */
function fill(row, seat) {
  const states = {
    waiting: "",
    playing: gettext("playing"),
    won: "",
    resigned: gettext("resigned"),
    timed_out: gettext("out of time"),
  };
  row.classList.toggle("unsettled", !hasEnded(seat));
  write(find("[data-place]", row), seat.place ?? "");
  write(find("[data-name]", row), seat.player.name);
  write(find("[data-state]", row), states[seat.status]);
  write(find("[data-score]", row), score(seat));
  write(find("[data-move-count]", row), seat.moves);
  find("[data-replay]", row).setAttribute("href", `/replay/${seat.game}`);
}
