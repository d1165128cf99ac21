/** Asks the server to create a race for a solo game that has already begun on the table. */

import { request } from "./http.js";
import { startGame } from "./player.js";
import { api } from "./urls.js";

/** @import { Setup } from "./logbook.js" */

/**
 * @typedef {object} BegunGame
 * @property {string} key
 * @property {string} player Empty for a visitor who is not yet a guest.
 * @property {Setup} solo
 * @property {() => number} ageMs How long ago its first move was made.
 * @property {() => string[] | null} wholeGame Its actions, if it is over.
 */

// The server does not time a game whose clock starts later than this, and has the same limit.
export const LATEST_START_MS = 2000;

/**
 * Try once to create the race, and return its snapshot. It is safe to repeat. Throws Refusal.
 * @param {BegunGame} begun
 */
export async function startSolo(begun) {
  const { key, solo, ageMs, wholeGame } = begun;
  const actions = wholeGame();
  let snapshot = await requestRace(begun);
  const lagMs = ageMs() - (snapshot.race.elapsed_ms ?? 0);
  // Either the request or its answer was slow. Asking again lets the server tell which.
  if (snapshot.race.timed && lagMs > LATEST_START_MS) snapshot = await requestRace(begun);
  if (actions && !snapshot.race.timed && snapshot.race.status !== "finished") {
    await request("POST", api.games, { key, ...solo, actions });
    snapshot = await requestRace(begun);
  }
  return snapshot;
}

/** @param {BegunGame} begun */
function requestRace({ key, player, solo: { deal, variant, autoplay }, ageMs }) {
  const fields = {
    key,
    variant,
    number: String(deal),
    autoplay: String(autoplay),
    age_ms: String(Math.round(ageMs())),
  };
  return startGame(api.startSolo, fields, player);
}

/**
 * Return the time since `beganAt` by the device's clock. If that clock has been set back, the
 * result is so large that the game is not timed.
 * @param {number} beganAt
 */
export const ageSince = (beganAt) => (Date.now() < beganAt ? Date.now() : Date.now() - beganAt);
