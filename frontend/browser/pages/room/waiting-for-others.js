/** Works out what a race still waits for, and whether a player who is done can end the wait. */

import { gettext, interpolate } from "../../i18n.js";
import { hasEnded, isTimeCalled } from "../../net/live-race.js";
import { clockTime } from "../words.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Seat } from "../../net/messages.js" */
/** @typedef {{text: string, button?: string}} Offer */

// The server has the same rules, and the last word.
const ABANDONED_MS = 2 * 60 * 1000;
const STANDSTILL_MS = 3 * 60 * 1000;

export class WaitingForOthers {
  #live;
  #positions = "";
  #movedAt = 0;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
  }

  /** @returns {Offer | null} */
  offer() {
    const { race, seat } = this.#live;
    const awaited = race.seats.filter((each) => !each.pace && !hasEnded(each));
    const positions = JSON.stringify(awaited.map((each) => [each.status, each.moves]));
    if (positions !== this.#positions) this.#movedAt = performance.now();
    this.#positions = positions;
    const isWaiting = hasEnded(seat) && awaited.length > 0 && !race.barred;
    return isWaiting ? (this.#ifAbandoned(awaited) ?? this.#ifAnyoneIsHere(awaited)) : null;
  }

  /**
   * Return the offer to close the race, if all who are still playing have gone.
   * @param {Seat[]} awaited
   * @returns {Offer | null}
   */
  #ifAbandoned(awaited) {
    const goneAt = awaited.flatMap(({ gone_at_ms }) => gone_at_ms ?? []);
    if (goneAt.length < awaited.length) return null;
    const gone =
      awaited.length === 1
        ? interpolate(gettext("%(name)s has gone."), awaited[0].player)
        : gettext("The others have gone.");
    const leftMs = Math.max(...goneAt) + ABANDONED_MS - this.#live.elapsedMs;
    if (leftMs <= 0) return { text: gone, button: gettext("Close the race") };
    const wait = gettext("Unless they come back, you can close the race in %(time)s.");
    return { text: `${gone} ${interpolate(wait, { time: clockTime(leftMs + 999) })}` };
  }

  /**
   * Return the offer to call time on a round in which nobody moves, or else say why ratings wait.
   * @param {Seat[]} awaited
   * @returns {Offer | null}
   */
  #ifAnyoneIsHere(awaited) {
    const { race } = this.#live;
    if (race.rated) return { text: gettext("Ratings change when everyone is done.") };
    const isStill = performance.now() - this.#movedAt >= STANDSTILL_MS;
    const areAllPlaying = awaited.every(({ status }) => status === "playing");
    if (!race.series || !isStill || !areAllPlaying || isTimeCalled(race)) return null;
    const text = gettext("Nobody has moved for three minutes. This leaves them 30 seconds.");
    return { text, button: gettext("Call time") };
  }
}
