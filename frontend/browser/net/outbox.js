/**
 * Sends the logs of games that are on no table here. They go one at a time and oldest first, so
 * that the server has a player's games in the order of their streak.
 */

import { send } from "./log-sender.js";
import { readLog, unsentLogs } from "./logbook.js";

/** @import { Log } from "./logbook.js" */

// A younger log is most likely on its way from a table in another tab.
const YOUNG_MS = 2000;

/** @type {Set<string | undefined>} The players whose logs wait for them to sign in. */
export const signedOutPlayers = new Set();
/** @type {Set<string>} The logs that the server will never take. */
export const refusedLogs = new Set();
/** @type {Set<string>} The logs that have been tried, or were to be. */
export const triedLogs = new Set();

/** @type {Promise<boolean> | null} */
let sending = null;

/**
 * Try once to send all that waits, or join the try that is under way.
 * @param {string | null} [tablesLog] The id of a log that the page's table sends by itself.
 * @returns Whether the server could be reached, if it was needed.
 */
export function sendWaiting(tablesLog) {
  const isDue = (/** @type {Log} */ { id, at }) =>
    id !== tablesLog && Math.abs(Date.now() - at) > YOUNG_MS;
  sending ??= sendInOrder(unsentLogs().filter(isDue).reverse()).finally(() => {
    sending = null;
  });
  return sending;
}

/** @param {Log[]} logs */
async function sendInOrder(logs) {
  for (const { id } of logs) triedLogs.add(id);
  for (const { id } of logs) {
    // Another tab may have sent it in the meantime.
    const log = readLog(id);
    if (!log || signedOutPlayers.has(log.player) || refusedLogs.has(id)) continue;
    const outcome = await send(log);
    if (outcome === "blocked") return false;
    if (outcome === "signed_out") signedOutPlayers.add(log.player);
    if (outcome === "refused") refusedLogs.add(id);
  }
  return true;
}
