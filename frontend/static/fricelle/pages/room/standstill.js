/** Lets those who are done call time on a round in which nobody moves, since its host may be gone. */

import { reportingTo, request } from "../../net/http.js";
import { hasEnded, isTimeCalled } from "../../net/live-race.js";
import { find } from "../dom.js";

/** @import { LiveRace } from "../../net/live-race.js" */

// The server has the same rule, and the last word.
const STANDSTILL_MS = 3 * 60 * 1000;

export class Standstill {
  #offer = find("[data-standstill]");
  #live;
  #positions = "";
  #isStill = false;
  #timer = 0;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    find("button", this.#offer).addEventListener("click", () =>
      reportingTo(find("[data-results] [data-error]"), () =>
        request("POST", `/api/v1/races/${live.race.code}/call-time`),
      ),
    );
  }

  show() {
    const { race, seat } = this.#live;
    if (!race.series || race.rated) return;
    const awaited = race.seats.filter((each) => !each.player.is_bot && !hasEnded(each));
    const positions = JSON.stringify(awaited.map((each) => [each.status, each.moves]));
    if (positions !== this.#positions) this.#startOver(positions);
    const mayCall = hasEnded(seat) && !race.barred && !isTimeCalled(race);
    const areAllPlaying = awaited.length > 0 && awaited.every(({ status }) => status === "playing");
    this.#offer.toggleAttribute("hidden", !(this.#isStill && mayCall && areAllPlaying));
  }

  /** @param {string} positions */
  #startOver(positions) {
    this.#positions = positions;
    this.#isStill = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isStill = true;
      this.show();
    }, STANDSTILL_MS);
  }
}
