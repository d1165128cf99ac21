/** Manages one solo game, from a deal that the server has not heard of to a stored result. */

import { deal } from "../../freecell/deals.js";
import { CELLS } from "../../freecell/notation.js";
import { Game } from "../../net/game.js";
import { newKey, Refusal } from "../../net/http.js";
import { hasEnded, isOrdinarySolo, LiveRace } from "../../net/live-race.js";
import { readLog, writeTableCopy, writeWin } from "../../net/logbook.js";
import { sendWaiting } from "../../net/outbox.js";
import { currentPlayer } from "../../net/player.js";
import { continuationKey } from "../../net/solo-logs.js";
import { ageSince, LATEST_START_MS, startSolo } from "../../net/solo-start.js";

/** @import { Delivery } from "../../net/live-race.js" */
/** @import { Log } from "../../net/logbook.js" */
/** @import { Snapshot } from "../../net/messages.js" */
/**
 * @typedef {object} Deal
 * @property {number} deal
 * @property {string} variant
 * @property {boolean} [autoplay] Set only if the player can no longer choose it.
 * @property {boolean} [unwinnable]
 * @property {string | null} [difficulty] The difficulty that the player asked for.
 * @property {string | null} [deal_difficulty]
 */
/**
 * A game that the server has, or a deal. `actions` and `log` are what this browser has kept of it.
 * @typedef {{snapshot: Snapshot, is_named?: boolean, actions?: string[]}
 *   | {fresh: Deal, log?: Log}} Opening
 */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 4000;

export class SoloGame {
  /** @type {LiveRace | null} */
  live = null;
  #onChange;
  #dealInfo;
  /** @type {Promise<void> | null} The latest request for the game's race. */
  #registration = null;
  #waitingSince = 0;
  /** @type {Refusal | null} The latest refusal that came from the server itself. */
  #refusal = null;
  /** @type {number | null} When the game began by `performance.now()`, if it began on this page. */
  #startedAt = null;
  /** @type {number | null} */
  #stoppedAtMs = null;
  #isAbandoned = false;

  /**
   * @param {Opening} opening
   * @param {boolean} autoplay Applies only to a fresh deal.
   * @param {() => void} onChange
   */
  constructor(opening, autoplay, onChange) {
    this.#onChange = onChange;
    const dealInfo = "fresh" in opening ? opening.fresh : opening.snapshot.race;
    this.isUnwinnable = dealInfo.unwinnable;
    this.#dealInfo = dealInfo;
    /** The deal as it was served, unless there was a game on it already. */
    this.fresh = "fresh" in opening && !opening.log ? opening.fresh : null;
    const rules = {
      variant: dealInfo.variant,
      autoplay: dealInfo.autoplay ?? autoplay,
      cells: CELLS.length,
    };
    const layout = "snapshot" in opening ? opening.snapshot.layout : null;
    this.game = new Game(rules, layout ?? deal(dealInfo.deal ?? 0));
    if ("snapshot" in opening) {
      for (const action of opening.actions ?? []) this.game.act(action);
      this.#connect(opening.snapshot, this.game);
    } else if (opening.log) {
      const { id, actions, player = "", beganAt = 0 } = opening.log;
      for (const action of actions) this.game.act(action);
      if (beganAt) this.#startedAt = performance.now() - ageSince(beganAt);
      this.#register(id, player, beganAt);
    }
  }

  /** The deal's number, or null while it is the daily's and still secret. */
  get number() {
    return this.live?.race.deal ?? this.#dealInfo.deal;
  }

  get difficulty() {
    return this.live?.race.deal_difficulty ?? this.#dealInfo.deal_difficulty;
  }

  get askedDifficulty() {
    return this.#dealInfo.difficulty;
  }

  /**
   * Whether hints are allowed. They are not on an unseen deal, nor on a daily's that is still
   * secret.
   */
  get allowsHelp() {
    const race = this.live?.race;
    return !race || (race.day ? race.deal !== null : race.deal_typed);
  }

  get isUntimed() {
    return this.live?.race.timed === false || Boolean(this.game.ownClock);
  }

  /** Whether the deal was turned over with the clock running. */
  get isUnseen() {
    return this.live !== null && !this.live.race.deal_typed && !this.live.race.day;
  }

  get allowsPause() {
    return !this.live || isOrdinarySolo(this.live.race);
  }

  get isPaused() {
    return this.game.ownClock?.runsSince === null && !this.game.isOver;
  }

  get isTimedOut() {
    return this.live?.seat?.status === "timed_out";
  }

  /** Whether the game's race takes no more moves, though the game is not over there. */
  get hasLostItsRace() {
    return this.isTimedOut || this.live?.connection === "gone";
  }

  get isUnderWay() {
    return Boolean(this.live || this.#registration) && !this.game.isOver;
  }

  get elapsedMs() {
    const { elapsedMs, runsSince } = this.game.ownClock ?? {};
    if (elapsedMs !== undefined)
      return elapsedMs + Math.max(0, Date.now() - (runsSince ?? Infinity));
    const ownMs = this.#startedAt === null ? undefined : performance.now() - this.#startedAt;
    const runningMs = (this.isUntimed ? ownMs : null) ?? this.live?.elapsedMs ?? ownMs ?? 0;
    return this.live?.seat?.time_ms ?? this.#stoppedAtMs ?? runningMs;
  }

  /** @returns {Delivery} */
  get delivery() {
    if (this.live) return this.live.delivery;
    const isLimited = this.#refusal?.code === "rate_limited";
    return {
      id: this.game.id,
      waitingSince: this.#waitingSince,
      waiting: isLimited ? "limited" : this.game.isOver ? "result" : "moves",
      isSignedOut: this.#refusal?.code === "not_signed_in",
      errorText: "",
    };
  }

  /** @param {string} action */
  act(action) {
    if (this.live) return this.live.act(action);
    if (!this.game.catchUpWithOtherTabs()) this.game.act(action);
    this.#begin();
    this.#changed();
  }

  /** Stop the clock, which makes the game untimed, or start it again. */
  togglePause() {
    const runsSince = this.isPaused ? Date.now() : null;
    this.game.setOwnClock({ elapsedMs: this.elapsedMs, runsSince });
    this.live?.reportPause();
    this.#changed();
  }

  /**
   * Return the game's id, or undefined if the server cannot be reached. If the game has not begun,
   * this creates it and starts its clock.
   */
  async identify() {
    this.#begin();
    await this.#registration;
    return this.live?.seat?.game;
  }

  /** Resign the game unless it is over, and stop reporting changes. Its result is still sent. */
  abandon() {
    this.#isAbandoned = true;
    this.#onChange = () => {};
    if (this.isUnderWay) this.act("resign");
  }

  #begin() {
    if (this.live || this.#registration) return;
    this.#startedAt = performance.now();
    this.#register(newKey(), currentPlayer(), Date.now());
  }

  /**
   * Save the log, and ask the server for a race until there is one.
   * @param {string} key
   * @param {string} player
   * @param {number} beganAt By the device's clock, or zero if it is too late to time the game.
   */
  async #register(key, player, beganAt) {
    const { game } = this;
    const { variant, autoplay } = game.play.rules;
    const solo = { deal: this.number ?? 0, variant, autoplay };
    const begun = {
      key,
      player,
      solo,
      ageMs: () => (beganAt ? performance.now() - (this.#startedAt ?? 0) : ageSince(0)),
      wholeGame: () => (game.isOver ? game.actions : null),
    };
    game.saveUnder(key, { player, solo, beganAt });
    const isStored = Boolean(readLog(key));
    this.#waitingSince = performance.now();
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(1.5 * waitMs, LONGEST_RETRY_MS)) {
      this.#registration = this.#tryStarting(begun);
      await this.#registration;
      this.#changed();
      if (this.live) return;
      await waitOrComeOnline(waitMs);
      // The outbox takes it in its turn, unless storage has failed and this is the only copy.
      if (this.#isAbandoned && isStored) return;
    }
  }

  /** @param {import("../../net/solo-start.js").BegunGame} begun */
  async #tryStarting(begun) {
    try {
      // A game that has no time to lose waits for those that were played before it.
      if (begun.ageMs() > LATEST_START_MS && !(await sendWaiting(begun.key))) return;
      const snapshot = await startSolo(begun);
      if (this.game.play.isWon) writeWin(snapshot.race.seats[0].game, this.elapsedMs);
      this.#connect(snapshot, this.game);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "unreachable") this.#refusal = error;
    }
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Game | null} game
   */
  #connect(snapshot, game) {
    this.live = new LiveRace(snapshot, () => this.#changed(), game);
  }

  /** Store a game that has outlived its race as a new, untimed game. */
  #continueUntimed() {
    const { live, game, number } = this;
    const hasUnsentActions = live?.connection === "gone" || game.stored < game.actions.length;
    if (!live?.seat || !number || !hasUnsentActions || game.actions.at(-1) === "resign") return;
    this.#dealInfo = { ...this.#dealInfo, deal: number };
    this.live = null;
    live.close();
    writeTableCopy(live.seat.game, null);
    this.#register(continuationKey(live.seat.game), live.seat.player.id, 0);
  }

  #changed() {
    if (this.hasLostItsRace) this.#continueUntimed();
    this.#stoppedAtMs = this.game.isOver ? this.elapsedMs : null;
    // The socket stays open until the race has finished, in case another tab ended it differently.
    if (hasEnded(this.live?.seat) && this.live?.race.status === "finished") this.live.close();
    this.#onChange();
  }
}

/** @param {number} waitMs */
function waitOrComeOnline(waitMs) {
  return new Promise((resolve) => {
    addEventListener("online", resolve, { signal: AbortSignal.timeout(waitMs) });
    setTimeout(resolve, waitMs);
  });
}
