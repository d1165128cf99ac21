/** A race as this page knows it, kept current over the socket, with the player's game in it. */

import { gettext } from "../i18n.js";
import { Game } from "./game.js";
import { Refusal, request } from "./http.js";
import { readWin, writeWin } from "./logbook.js";
import { hasPlaceIn } from "./places.js";
import { Socket } from "./socket.js";
import { api, sockets } from "./urls.js";

/** @import { RaceMessage, Race, Reaction, Seat, Snapshot } from "./messages.js" */

/**
 * How the player's moves are getting on, on their way to the server.
 * @typedef {object} Delivery
 * @property {string | null} id What the game's log is kept under.
 * @property {number} waitingSince By `performance.now()`. Zero while nothing waits.
 * @property {"moves" | "result" | "too_late" | "limited" | "nothing"} waiting
 * @property {boolean} isSignedOut
 * @property {string} errorText
 */

const SIGN_IN_CHECK_MS = 4000;
const UNTIME_RETRY_MS = 2000;
// An ordinary solo game whose win has waited longer is better off with no time than with that one.
const LATEST_TIMED_WIN_MS = 30_000;

export class LiveRace {
  /** @type {Race} */
  race;
  /** @type {string | null} */
  you = null;
  /** @type {Game | null} Null for a spectator, and until the cards are revealed. */
  game;
  /** @type {"up" | "down" | "gone"} */
  connection = "up";
  /** What the server has said that trying again will not mend, in words for the player. */
  errorText = "";
  /** The seat is still there, but the server no longer takes this browser for its player. */
  isSignedOut = false;
  /** @type {((reaction: Reaction) => void) | undefined} */
  onReaction;
  /** @type {(() => void) | undefined} */
  onTooManyReactions;
  #socket;
  #onChange;
  #receivedAt = 0;
  /** How many of the game's actions this connection has carried, or need not carry. */
  #sent = 0;
  #downSince = 0;
  #unackedSince = 0;
  #signInCheck = 0;
  #isUntiming = false;

  /**
   * @param {Snapshot} snapshot
   * @param {() => void} onChange
   * @param {Game | null} [game] One that began before its race did.
   */
  constructor(snapshot, onChange, game = null) {
    this.race = snapshot.race;
    this.game = game;
    this.#onChange = onChange;
    this.#adopt(snapshot);
    this.#socket = new Socket(sockets.race(this.race.code), {
      onMessage: (message) => this.#receive(message),
      onDown: (isFinal) => {
        this.connection = isFinal ? "gone" : "down";
        this.#downSince = isFinal ? 0 : this.#downSince || performance.now();
        this.#onChange();
      },
    });
  }

  get seat() {
    return this.race.seats.find((seat) => seat.player.id === this.you);
  }

  get isHost() {
    return this.race.hosted && this.race.host === this.you;
  }

  get isSeatlessHost() {
    return this.isHost && !this.race.host_plays;
  }

  get hasPlace() {
    return hasPlaceIn(this.race, this.you);
  }

  /** Whether there is more than one person in the room. */
  get hasOtherPeople() {
    const { seats, series, host_plays } = this.race;
    const seated = seats.filter(({ pace }) => !pace).length;
    return seated + (series?.waiting.length ?? 0) + (host_plays ? 0 : 1) > 1;
  }

  /** How long the break has left, or null unless one is running out. */
  get breakLeftMs() {
    const breakMs = this.race.series?.break_ms ?? null;
    return breakMs === null ? null : breakMs - (performance.now() - this.#receivedAt);
  }

  /** The time since the start, negative before it. It never uses the device's own date. */
  get elapsedMs() {
    const { elapsed_ms, starts_in_ms, status } = this.race;
    const since = status === "finished" ? 0 : performance.now() - this.#receivedAt;
    return (elapsed_ms ?? 0) - (starts_in_ms ?? 0) + since;
  }

  /** @returns {Delivery} */
  get delivery() {
    const { game, errorText } = this;
    const isPlaying = this.seat?.status === "playing" && this.connection !== "gone";
    const isTooLate = this.elapsedMs > timeUpMs(this.race);
    const unsent = isTooLate ? "too_late" : game?.isOver ? "result" : "moves";
    const hasUnacked = isPlaying && game && game.stored < game.actions.length;
    const waitingSince = this.#downSince || (hasUnacked ? this.#unackedSince : 0);
    const { isShutOut } = this.#socket;
    const shutOut = gettext("The site has a new password. Reload the page: your moves are kept.");
    return {
      id: game?.id ?? null,
      waitingSince: isShutOut ? 0 : waitingSince,
      waiting: isPlaying ? unsent : "nothing",
      isSignedOut: this.isSignedOut && !hasEnded(this.seat),
      errorText: isShutOut ? shutOut : errorText,
    };
  }

  /** @param {string} action */
  act(action) {
    const { game, seat } = this;
    // The action was meant for a board that is no longer the game's.
    const isCutOff = this.connection !== "up" || this.isSignedOut;
    if (isCutOff && game?.catchUpWithOtherTabs()) return this.#onChange();
    if (game && game.stored >= game.actions.length) this.#unackedSince = performance.now();
    game?.act(action);
    if (game?.play.isWon && seat) writeWin(seat.game, this.elapsedMs);
    this.#sendRest();
    this.#onChange();
  }

  /** Tell the server that the game has been paused, now or when it can next be reached. */
  reportPause() {
    this.#sendRest();
  }

  /** @param {string} reaction */
  react(reaction) {
    this.#socket.send({ type: "react", reaction });
  }

  close() {
    clearTimeout(this.#signInCheck);
    this.#socket.close();
  }

  /** @param {RaceMessage} message */
  #receive(message) {
    switch (message.type) {
      case "ack":
        this.#unackedSince = performance.now();
        return this.game?.acknowledge(message.seq);
      case "snapshot":
        this.connection = "up";
        this.#downSince = 0;
        this.#adopt(message);
        this.#sendRest();
        break;
      case "progress":
        this.#merge(message.seats);
        break;
      case "reject":
        // Time is up, or another tab ended the game. A snapshot is on its way to say which.
        if (message.code === "game_over") return;
        this.game?.rollBack(message.refused);
        this.#noteError(message.code);
        // Only a snapshot has the history that won, and every later action would be refused too.
        this.#socket.reconnect();
        break;
      case "reactions":
        for (const reaction of message.reactions) this.onReaction?.(reaction);
        return;
      case "error":
        if (message.code === "rate_limited") return this.onTooManyReactions?.();
        // A club's table never refuses the player of a seat whose race has begun.
        if (message.code === "members_only" && this.seat && this.race.status !== "lobby") {
          this.isSignedOut = true;
          this.#socket.disconnect();
          this.#checkSignInLater();
        } else this.#noteError(message.code);
        break;
      default:
        return;
    }
    this.#onChange();
  }

  /** @param {string} code The socket's own messages are for programs, and in English. */
  #noteError(code) {
    if (code === "too_many_actions") {
      this.errorText = gettext("This game has used up its moves. Resign, and start a new one.");
    } else if (["race_expired", "no_such_race"].includes(code)) {
      this.errorText = gettext("This race is no longer open. Create a new one.");
    } else if (code === "members_only") {
      this.errorText = gettext("This is a club’s table, which is open only to its members.");
    } else if (code === "race_lost") {
      this.errorText = gettext("The server lost this race in a failure. Sorry! Start a new one.");
    }
  }

  /** @param {Snapshot} snapshot */
  #adopt({ race, you, layout, history }) {
    const held = race.seats.find(({ game }) => game === this.seat?.game);
    this.isSignedOut = Boolean(held) && held?.player.id !== you;
    this.race = race;
    // Play goes on in the seat's name, and its moves wait in the log.
    this.you = held?.player.id ?? you;
    this.#receivedAt = this.#unackedSince = performance.now();
    clearTimeout(this.#signInCheck);
    if (this.isSignedOut && !hasEnded(held)) this.#checkSignInLater();
    if (race.cut_short) {
      this.errorText = gettext(
        "The server lost this race in a failure. Only the games that had ended were kept.",
      );
    }
    if (!layout || !this.seat || this.isSignedOut) return;
    this.game ??= new Game(rulesOf(race, this.seat), layout);
    this.game.reconcile(
      this.seat.game,
      history.map(({ type, move }) => move ?? type),
      destinationOf(race, this.seat),
    );
    // What is still on its way is sent twice, which is harmless.
    this.#sent = history.length;
  }

  /** The player may sign in again in another tab. */
  #checkSignInLater() {
    clearTimeout(this.#signInCheck);
    this.#signInCheck = setTimeout(() => this.#socket.reconnect(), SIGN_IN_CHECK_MS);
  }

  /** @param {Seat[]} changed */
  #merge(changed) {
    const seats = new Map([...this.race.seats, ...changed].map((seat) => [seat.game, seat]));
    this.race = { ...this.race, seats: [...seats.values()] };
  }

  #sendRest() {
    if (!this.game || this.isSignedOut || this.seat?.status !== "playing") return;
    // The moves wait for this, or a win among them would get a time.
    if (this.#mustBeUntimed) return void this.#untime();
    while (this.#sent < this.game.actions.length) this.#socket.send(this.game.frame(++this.#sent));
  }

  get #mustBeUntimed() {
    const { race, game } = this;
    if (!race.timed || !game?.id || !isOrdinarySolo(race)) return false;
    const wonAtMs = game.play.isWon ? readWin(game.id) : undefined;
    return Boolean(game.ownClock) || this.elapsedMs - (wonAtMs ?? Infinity) > LATEST_TIMED_WIN_MS;
  }

  async #untime() {
    if (this.#isUntiming || this.connection !== "up") return;
    this.#isUntiming = true;
    try {
      /** @type {Race} */
      const { timed, seats } = await request("POST", api.game(this.seat?.game, "untime"));
      this.race = { ...this.race, timed, seats };
      this.#onChange();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await new Promise((resolve) => setTimeout(resolve, UNTIME_RETRY_MS));
    }
    this.#isUntiming = false;
    if (!this.#socket.isClosed) this.#sendRest();
  }
}

/**
 * Return where a game's unsent moves are to go. Only a solo game can go on after its time is up.
 * @param {Race} race
 * @param {Seat} seat
 * @returns {import("./logbook.js").Destination}
 */
function destinationOf({ code, kind, deal, variant, autoplay }, seat) {
  const player = seat.player.id;
  if (kind === "solo" && deal) return { player, code, solo: { deal, variant, autoplay } };
  return hasEnded(seat) ? {} : { player, code };
}

/**
 * @param {Race} race
 * @param {Seat} seat
 */
export const rulesOf = ({ variant, autoplay }, { cells }) => ({ variant, autoplay, cells });

/**
 * Return whether a race is a game alone on a deal that was seen first, and that is no daily.
 * @param {Race} race
 */
export const isOrdinarySolo = ({ kind, deal_typed, day }) => kind === "solo" && deal_typed && !day;

/** @param {Seat | undefined} seat */
export const hasEnded = (seat) => Boolean(seat && !["waiting", "playing"].includes(seat.status));

/** @param {Race} race */
export const timeUpMs = ({ time_up_ms, time_limit_s }) => time_up_ms ?? time_limit_s * 1000;

/** @param {Race} race */
export const isTimeCalled = (race) =>
  race.kind !== "tournament" && timeUpMs(race) < race.time_limit_s * 1000;
