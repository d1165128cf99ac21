/**
 * Holds the player's own game. Each action takes effect here at once, and is reconciled with the
 * server's history later.
 */

import { Play } from "../freecell/play.js";
import { dropLog, readClock, readLog, writeClock, writeLog } from "./logbook.js";
import { dropUnlessWon } from "./solo-logs.js";

/** @import { Rules } from "../freecell/rules.js" */
/** @import { Destination, OwnClock } from "./logbook.js" */

const EMPTY_DIGEST = 0x811c9dc5;

export class Game {
  /** @type {string[]} */
  actions = [];
  /** @type {string[]} The moves that the last action took back, if it was a restart. */
  restartedLine = [];
  /** How many of the actions the server is known to have. */
  stored = 0;
  /**
   * @type {string | null} The name under which its log is saved: the game's id, or its request key
   *   until it has an id.
   */
  id = null;
  /** @type {OwnClock | undefined} Only a game that has been paused has one. */
  ownClock;
  /** @type {Destination} */
  #destination = {};
  #digests = [EMPTY_DIGEST];

  /**
   * @param {Rules} rules
   * @param {import("../freecell/board.js").Board} layout
   */
  constructor(rules, layout) {
    this.play = new Play(rules, layout);
  }

  get isOver() {
    return this.play.isWon || this.actions.at(-1) === "resign";
  }

  /** @param {string} action */
  act(action) {
    this.#append(action);
    this.#save();
  }

  /**
   * Take over the actions that another tab has added to the shared log. This is needed while the
   * server cannot pass them on.
   * @returns Whether that tab had played on from here.
   */
  catchUpWithOtherTabs() {
    const log = readLog(this.id ?? "")?.actions ?? [];
    const isAhead = goesBeyond(log, this.actions);
    if (isAhead) this.#replaceActions(log);
    return isAhead;
  }

  /**
   * Save the log under a new id, for which the server has no actions yet.
   * @param {string} id
   * @param {Destination} destination
   */
  saveUnder(id, destination) {
    const before = this.id;
    this.#rename(id);
    this.#destination = destination;
    this.stored = 0;
    this.#save();
    if (before && before !== id) dropLog(before);
  }

  /**
   * Adopt the server's `history`. Local actions that go beyond it are kept if they build on it.
   * @param {string} id
   * @param {string[]} history
   * @param {Destination} destination
   */
  reconcile(id, history, destination) {
    const logs = [this.actions, ...[this.id, id].map((name) => readLog(name ?? "")?.actions ?? [])];
    // Another tab may have played on from where this one is.
    const longest = logs.reduce((best, log) => (goesBeyond(log, best) ? log : best));
    const log = [longest, ...logs].find((each) => goesBeyond(each, history));
    this.#replaceActions(log ?? history);
    if (this.id && this.id !== id) dropLog(this.id);
    this.#rename(id);
    this.#destination = destination;
    this.stored = history.length;
    if (log) this.#save();
    else if (this.play.isWon) dropLog(id);
    else dropUnlessWon(id);
  }

  /**
   * Record that the server has the actions up to `seq`, and delete the log once it has them all.
   * @param {number} seq
   */
  acknowledge(seq) {
    this.stored = Math.max(this.stored, seq);
    if (!this.id || this.stored < this.actions.length) return;
    // Another tab may have written a longer log since.
    if ((readLog(this.id)?.actions.length ?? 0) <= seq) dropLog(this.id);
  }

  /**
   * Take back the actions that the server has refused, from number `seq` on.
   * @param {number} seq
   */
  rollBack(seq) {
    this.#replaceActions(this.actions.slice(0, Math.max(seq - 1, this.stored)));
    if (this.id) dropLog(this.id);
  }

  /**
   * Return the socket message for action number `seq`, which counts from 1.
   * @param {number} seq
   */
  frame(seq) {
    const action = this.actions[seq - 1];
    const isMove = !["undo", "restart", "resign"].includes(action);
    const what = isMove ? { type: "move", move: action } : { type: action };
    return { ...what, seq, base: this.#digests[seq - 1] };
  }

  /** @param {OwnClock} clock */
  setOwnClock(clock) {
    this.ownClock = clock;
    if (this.id) writeClock(this.id, clock);
  }

  /** @param {string} id */
  #rename(id) {
    if (id === this.id) return;
    this.id = id;
    this.ownClock ??= readClock(id);
    writeClock(id, this.ownClock);
  }

  #save() {
    if (this.id && this.actions.length) writeLog(this.id, this.actions, this.#destination);
  }

  /**
   * Replace the game's actions, and replay only those that are new if the rest are the same.
   * @param {string[]} actions
   */
  #replaceActions(actions) {
    if (!startsWith(actions, this.actions)) {
      this.play = this.play.apply("restart");
      this.actions = [];
      this.restartedLine = [];
      this.#digests = [EMPTY_DIGEST];
    }
    for (const action of actions.slice(this.actions.length)) this.#append(action);
  }

  /** @param {string} action */
  #append(action) {
    const before = this.play;
    this.play = before.apply(action);
    this.restartedLine = action === "restart" ? before.line : [];
    this.#digests.push(extendDigest(this.#digests[this.actions.length], action));
    this.actions.push(action);
  }
}

/**
 * @param {string[]} whole
 * @param {string[]} start
 */
const startsWith = (whole, start) => start.every((action, index) => action === whole[index]);

/**
 * @param {string[]} log
 * @param {string[]} history
 */
const goesBeyond = (log, history) => log.length > history.length && startsWith(log, history);

/**
 * Add an action to the digest of those before it. The hash is 32-bit FNV-1a, as on the server.
 * @param {number} digest
 * @param {string} action
 */
const extendDigest = (digest, action) =>
  [...`${action} `].reduce((sum, c) => Math.imul(sum ^ c.charCodeAt(0), 0x01000193) >>> 0, digest);
