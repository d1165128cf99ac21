/**
 * Follows a room's races for the big screen. It goes from one race to the next without loading a
 * page, which would end full screen.
 */

import { Socket } from "../../net/socket.js";
import { api, sockets } from "../../net/urls.js";

/** @import { Curve, Player, RaceMessage, Race } from "../../net/messages.js" */

/** @typedef {"lobby" | "countdown" | "racing" | "results" | "podium"} Scene */

const RESULTS_MS = 8000;
const PODIUM_MS = 30_000;
const CURVES_RETRY_MS = 500;

/** Holds the race that is on the screen, and decides when to go on to the next. */
export class RaceFollower {
  /**
   * @type {RaceFeed | null} The next race. It is followed early, since it may start while
   *   the results are still shown.
   */
  #next = null;
  /** @type {number | null} */
  #finishedAt = null;
  #listener;

  /**
   * @param {Race} race
   * @param {FeedListener} listener
   */
  constructor(race, listener) {
    this.#listener = listener;
    this.feed = new RaceFeed(race.code, listener);
    this.feed.adopt(race);
    if (race.status === "finished") this.#finishedAt = performance.now() - RESULTS_MS;
  }

  get race() {
    return /** @type {Race} */ (this.feed.race);
  }

  /** @returns {Scene} */
  get scene() {
    const { status, series } = this.race;
    if (status !== "finished") return status;
    return series?.is_over && this.#finishedForMs >= RESULTS_MS ? "podium" : "results";
  }

  /**
   * Go on to the next race if that has started, or if the results have been shown for long enough.
   */
  advance() {
    const { status, series, next } = this.race;
    if (status === "finished") this.#finishedAt ??= performance.now();
    if (next && next !== this.#next?.code) {
      this.#next?.close();
      this.#next = new RaceFeed(next, this.#listener);
    }
    const stayMs = RESULTS_MS + (series?.is_over ? PODIUM_MS : 0);
    const coming = this.#next?.connection === "gone" ? null : this.#next;
    if (coming?.race && (coming.race.status !== "lobby" || this.#finishedForMs >= stayMs)) {
      this.feed.close();
      [this.feed, this.#next, this.#finishedAt] = [coming, null, null];
      this.advance();
    }
  }

  get #finishedForMs() {
    return this.#finishedAt === null ? 0 : performance.now() - this.#finishedAt;
  }
}

/**
 * @typedef {object} FeedListener
 * @property {() => void} onChange
 * @property {(player: Player, reaction: string) => void} onReaction
 */

/** Keeps one race up to date as a spectator sees it, whoever is signed in to this browser. */
export class RaceFeed {
  /** @type {Race | null} Null until the first snapshot. */
  race = null;
  /** @type {"up" | "down" | "gone"} */
  connection = "up";
  /** @type {Curve[]} Empty until the race has finished. */
  curves = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #curvesTimer;
  #receivedAt = 0;
  #socket;
  #listener;

  /**
   * @param {string} code
   * @param {FeedListener} listener
   */
  constructor(code, listener) {
    this.code = code;
    this.#listener = listener;
    this.#socket = new Socket(sockets.race(code, "watch"), {
      onMessage: (message) => this.#receive(message),
      onDown: (isFinal) => {
        this.connection = isFinal ? "gone" : "down";
        listener.onChange();
      },
    });
  }

  /** The time since the race's snapshot arrived, which must be added to the durations in it. */
  get ageMs() {
    return performance.now() - this.#receivedAt;
  }

  /** @param {Race} race */
  adopt(race) {
    this.race = race;
    this.#receivedAt = performance.now();
    if (race.status === "finished" && !this.curves.length) this.#fetchCurves();
  }

  /**
   * Ask as a stranger would, and again while the last games are still being archived. The results
   * do without their chart if this fails.
   */
  async #fetchCurves() {
    const answer = await fetch(api.race(this.code, "curves?watch"))
      .then((response) => response.json())
      .catch(() => null);
    if (answer?.settled === false) {
      clearTimeout(this.#curvesTimer);
      this.#curvesTimer = setTimeout(() => this.#fetchCurves(), CURVES_RETRY_MS);
    } else {
      this.curves = answer?.curves ?? [];
    }
  }

  close() {
    clearTimeout(this.#curvesTimer);
    this.#socket.close();
  }

  /** @param {RaceMessage} message */
  #receive(message) {
    if (message.type === "snapshot") {
      this.connection = "up";
      this.adopt(message.race);
      this.#listener.onChange();
    } else if (message.type === "progress" && this.race) {
      const seats = new Map([...this.race.seats, ...message.seats].map((s) => [s.game, s]));
      this.race = { ...this.race, seats: [...seats.values()] };
      this.#listener.onChange();
    } else if (message.type === "reactions") {
      for (const { player, reaction } of message.reactions) {
        const seat = this.race?.seats.find((each) => each.player.id === player);
        if (seat) this.#listener.onReaction(seat.player, reaction);
      }
    }
  }
}
