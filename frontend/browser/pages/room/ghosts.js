/** Runs recorded games beside the player's, at their true pace. */

import { gettext, interpolate } from "../../i18n.js";
import { Refusal, request } from "../../net/http.js";
import { api } from "../../net/urls.js";
import { indexAt } from "../replay/recording.js";
import { percent } from "../words.js";
import { tournament } from "./tournament.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Curve, Ghost, Seat } from "../../net/messages.js" */

const LOOK_AGAIN_MS = 3000;

export class Ghosts {
  /** @type {Ghost[]} */
  #ghosts = [];
  #live;
  #onChange;
  #timer = 0;
  #wasSealed;

  /**
   * @param {LiveRace} live
   * @param {() => void} onChange
   */
  constructor(live, onChange) {
    this.#live = live;
    this.#onChange = onChange;
    this.#wasSealed = Boolean(tournament?.may_have_ghosts) && live.race.deal === null;
    if (live.race.kind === "ghost" || tournament?.may_have_ghosts) this.#fetch();
  }

  /**
   * Return the ghosts as seats. Once the player's game is over, they skip to their ends.
   * @returns {Seat[]}
   */
  seats() {
    const { race, elapsedMs } = this.#live;
    // A win lifts the seal, and the ghosts then tell their moves.
    if (this.#wasSealed && race.deal !== null) {
      this.#wasSealed = false;
      this.#fetch();
    }
    const nowMs = race.status === "finished" ? Number.POSITIVE_INFINITY : elapsedMs;
    let nextMs = Number.POSITIVE_INFINITY;
    const seats = this.#ghosts.map(({ steps, ...seat }) => {
      const name = interpolate(gettext("%(name)s (ghost)"), seat.player);
      // The ghost may be the player's own, and must not be taken for them.
      const ghost = { ...seat, place: null, player: { ...seat.player, id: "", name } };
      const times = steps.map(({ at_ms }) => at_ms);
      const index = indexAt(times, nowMs);
      // A sealed ghost's last step is rounded up, but it wins at its true time.
      const endMs = seat.time_ms ?? times[times.length - 1];
      if (nowMs >= endMs || index === steps.length - 1) return ghost;
      nextMs = Math.min(nextMs, times[index + 1], endMs);
      return /** @type {Seat} */ ({ ...ghost, ...steps[index], status: "playing", time_ms: null });
    });
    clearTimeout(this.#timer);
    if (nextMs > nowMs && Number.isFinite(nextMs)) {
      this.#timer = setTimeout(this.#onChange, nextMs - nowMs + 1);
    }
    return seats;
  }

  /** @returns {Curve[]} */
  curves() {
    return this.#ghosts.map(({ game, steps }) => ({ game, points: steps }));
  }

  /** Fetch the ghosts, and again while the race that they come from is being played. */
  async #fetch() {
    let isComplete = false;
    try {
      /** @type {{ghosts: Ghost[]}} */
      const { ghosts } = await request("GET", api.race(this.#live.race.code, "ghosts"));
      this.#ghosts = ghosts;
      isComplete = ghosts.every(({ status }) => status !== "playing");
      this.#onChange();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    if (!isComplete) setTimeout(() => this.#fetch(), LOOK_AGAIN_MS);
  }
}

/**
 * Describe how far the player is ahead of or behind the leading ghost.
 * @param {number} progress The player's.
 * @param {Seat[]} ghosts
 */
export function describeGap(progress, ghosts) {
  const gap = progress - Math.max(...ghosts.map((ghost) => ghost.progress));
  if (!gap) return gettext("Level");
  const text = gap > 0 ? gettext("%(gap)s ahead") : gettext("%(gap)s behind");
  return interpolate(text, { gap: percent(Math.abs(gap)) });
}
