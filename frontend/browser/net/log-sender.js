/** Sends the saved log of a game that is not on this page's table. */

import { Refusal, request } from "./http.js";
import { hasEnded, LiveRace } from "./live-race.js";
import { dropLog, readClock, readLog, writeClock, writeLog, writeTableCopy } from "./logbook.js";
import { currentPlayer, notePlayer } from "./player.js";
import { detachFromRace, dropUnlessWon, stateOf } from "./solo-logs.js";
import { ageSince, startSolo } from "./solo-start.js";
import { api } from "./urls.js";

/** @import { Log, Setup } from "./logbook.js" */
/** @import { Race, Snapshot } from "./messages.js" */
/**
 * "blocked" means that no log can be sent just now, and "refused" that this one never can.
 * @typedef {"tried" | "signed_out" | "blocked" | "refused"} Outcome
 */

const POLL_MS = 250;
const MAX_POLLS = 60;
const UPLOAD_TIMEOUT_MS = 15_000;

/** @type {Record<string, Outcome>} By a refusal's code. */
const OUTCOMES = {
  not_signed_in: "signed_out",
  members_only: "signed_out",
  unreachable: "blocked",
  unavailable: "blocked",
  rate_limited: "blocked",
  site_private: "blocked",
  invalid: "refused",
  key_in_use: "refused",
  not_a_whole_game: "refused",
};

/**
 * Try once to send a log. If that succeeds, the log is removed from storage.
 * @param {Log} log
 * @returns {Promise<Outcome>}
 */
export async function send(log) {
  try {
    if (log.code) return await resume(log);
    if (!log.solo) return "tried";
    return await (stateOf(log) === "open" ? start : upload)(log, log.solo);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (["no_such_race", "race_lost", "race_expired"].includes(error.code)) detachFromRace(log);
    return OUTCOMES[error.code] ?? "tried";
  }
}

/**
 * Send a whole game in one request. The server stores it once, however often it is sent.
 * @param {Log} log
 * @param {Setup} solo
 * @returns {Promise<Outcome>}
 */
async function upload(log, { deal: number, variant, autoplay }) {
  const fields = new URLSearchParams({
    key: log.id,
    player: log.player ?? "",
    number: String(number),
    variant,
    autoplay: String(autoplay),
    actions: log.actions.join(" "),
  });
  /** @type {{you: string, game: string, status: string}} */
  const { you, game, status } = await request("POST", api.sendFinished, fields, UPLOAD_TIMEOUT_MS);
  // A page that has a player stays theirs, whoever has signed in in another tab.
  if (!currentPlayer()) notePlayer(you);
  // The server had heard of the game's start, and has given up waiting for the rest.
  if (status === "timed_out" && log.actions.at(-1) !== "resign")
    detachFromRace({ ...log, id: game });
  dropLog(log.id);
  return "tried";
}

/**
 * Create a race for a solo game that has none, and then send its log.
 * @param {Log} log
 * @param {Setup} solo
 * @returns {Promise<Outcome>}
 */
async function start({ id, player = "", beganAt = 0 }, solo) {
  const snapshot = await startSolo({
    key: id,
    player,
    solo,
    ageMs: () => ageSince(beganAt),
    wholeGame: () => null,
  });
  const { code, seats } = snapshot.race;
  // The log is read again, since the game may be going on in another tab.
  const actions = readLog(id)?.actions ?? [];
  if (actions.length > (readLog(seats[0].game)?.actions.length ?? 0)) {
    const destination = { player: seats[0].player.id, code, solo };
    if (!writeLog(seats[0].game, actions, destination)) return "blocked";
  }
  writeClock(seats[0].game, readClock(id));
  dropLog(id);
  const log = readLog(seats[0].game);
  return log ? resume(log) : "tried";
}

/**
 * Send a log to its race, if that race still takes moves.
 * @param {Log} log
 * @returns {Promise<Outcome>}
 */
async function resume(log) {
  /** @type {Race} */
  const race = await request("GET", api.race(log.code ?? ""));
  const seat = race.seats.find(({ game }) => game === log.id);
  if (!seat || seat.status === "timed_out") detachFromRace(log);
  else if (hasEnded(seat)) {
    (seat.status === "won" ? dropLog : dropUnlessWon)(log.id);
    writeTableCopy(log.id, null);
  } else return sendOverSocket(log.id, { race, you: seat.player.id, layout: null, history: [] });
  return "tried";
}

/**
 * Open the race's socket, which sends the log, and wait until the server has it all.
 * @param {string} id
 * @param {Snapshot} snapshot
 * @returns {Promise<Outcome>}
 */
async function sendOverSocket(id, snapshot) {
  const live = new LiveRace(snapshot, () => {});
  for (let polls = 0; polls < MAX_POLLS && readLog(id)?.code && !live.isSignedOut; polls++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  live.close();
  return live.isSignedOut ? "signed_out" : "tried";
}
