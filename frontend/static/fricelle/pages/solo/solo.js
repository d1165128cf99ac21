/** One solo game, from a deal that the server has not heard of to a stored result. */

import { deal } from "../../freecell/deals.js";
import { CELLS } from "../../freecell/notation.js";
import { Game } from "../../net/game.js";
import { Refusal, request } from "../../net/http.js";
import { hasEnded, LiveRace } from "../../net/live-race.js";

/** @import { Snapshot } from "../../net/messages.js" */
/**
 * @typedef {object} Deal
 * @property {number} deal
 * @property {string} variant
 * @property {boolean} unwinnable
 * @property {string | null} [difficulty] The one asked for.
 * @property {string | null} [deal_difficulty]
 */
/** @typedef {{snapshot: Snapshot} | {fresh: Deal}} Opening */

export class Solo {
  /** @type {LiveRace | null} */
  live = null;
  #onChange;
  #known;
  /** @type {Promise<void> | null} */
  #registration = null;
  #isUnreachable = false;
  #startedAt = 0;
  /** @type {number | null} */
  #stoppedAtMs = null;

  /**
   * @param {Opening} opening
   * @param {boolean} autoplay For a fresh deal.
   * @param {() => void} onChange
   */
  constructor(opening, autoplay, onChange) {
    this.#onChange = onChange;
    const known = "fresh" in opening ? opening.fresh : opening.snapshot.race;
    this.isUnwinnable = known.unwinnable;
    this.#known = known;
    /** The deal as it was served, unless the server already had a game on it. */
    this.fresh = "fresh" in opening ? opening.fresh : null;
    if ("snapshot" in opening) this.#connect(opening.snapshot, null);
    const rules = { variant: known.variant, autoplay, cells: CELLS.length };
    /** @type {Game} */
    this.game = this.live?.game ?? new Game(rules, deal(known.deal ?? 0));
  }

  /** Null while it is the daily's secret. */
  get number() {
    return this.live?.race.deal ?? this.#known.deal;
  }

  get difficulty() {
    return this.live?.race.deal_difficulty ?? this.#known.deal_difficulty;
  }

  get askedDifficulty() {
    return this.#known.difficulty;
  }

  /** Not in a timed game, nor on the daily's deal while that is a secret. */
  get allowsHelp() {
    const race = this.live?.race;
    return !race || (race.day ? race.deal !== null : race.deal_typed);
  }

  /** Whether this game will rank nowhere. */
  get isPractice() {
    return this.#isUnreachable || this.live?.line === "gone" || this.isTimedOut;
  }

  get isTimedOut() {
    return this.live?.seat?.status === "timed_out";
  }

  get isUnderWay() {
    return Boolean(this.live || this.#registration) && !this.game.isOver;
  }

  get elapsedMs() {
    const ownMs = this.#startedAt && performance.now() - this.#startedAt;
    return this.live?.seat?.time_ms ?? this.#stoppedAtMs ?? this.live?.elapsedMs ?? ownMs;
  }

  /** @param {string} action */
  act(action) {
    if (this.live) return this.live.act(action);
    this.game.act(action);
    this.#registration ??= this.#register();
    this.#changed();
  }

  /** The game's id. Before the first move, this creates the game and starts its clock. */
  async identify() {
    if (!this.live) this.#registration ??= this.#register();
    await this.#registration;
    return this.live?.seat?.game;
  }

  /** The socket stays until the server has heard, however long that takes. */
  abandon() {
    this.#onChange = () => {};
    if (this.isUnderWay) this.act("resign");
  }

  async #register() {
    this.#startedAt = performance.now();
    const { variant, autoplay } = this.game.play.rules;
    const form = { number: String(this.number), variant, autoplay: String(autoplay) };
    try {
      this.#connect(await request("POST", "/solo/start", new URLSearchParams(form)), this.game);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // With no move made, the first one can try again.
      if (this.game.actions.length) this.#isUnreachable = true;
      else [this.#registration, this.#startedAt] = [null, 0];
    }
    this.#changed();
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Game | null} game
   */
  #connect(snapshot, game) {
    this.live = new LiveRace(snapshot, () => this.#changed(), game);
  }

  #changed() {
    this.#stoppedAtMs = this.game.isOver ? this.elapsedMs : null;
    // The snapshot of the finished race has the last word, should another tab have ended it.
    if (hasEnded(this.live?.seat) && this.live?.race.status === "finished") this.live.close();
    this.#onChange();
  }
}
