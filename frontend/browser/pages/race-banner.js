/** Shows the way back to a race that its player has left for another page. A series has its own. */

import { Refusal, request } from "../net/http.js";
import { ifStorageWorks } from "../net/logbook.js";
import { api, pages } from "../net/urls.js";
import { find } from "./dom.js";

/** @import { Race } from "../net/messages.js" */

const KEY = "fricelle:race";
const LOOK_AGAIN_MS = 5000;

/**
 * Remember a race among friends for as long as the player has a game to finish in it.
 * @param {Race} race
 * @param {string | null | undefined} player
 * @returns {boolean} Whether they have.
 */
export function rememberRace({ code, kind, series, status, seats }, player) {
  const seat = seats.find((each) => each.player.id === player);
  const isPlaying = status !== "lobby" && ["waiting", "playing"].includes(seat?.status ?? "");
  const isDue = isPlaying && kind === "friends" && !series;
  if (isDue) ifStorageWorks(() => localStorage.setItem(KEY, code));
  else forget(code);
  return isDue;
}

/** @param {Element} banner */
export async function followRace(banner) {
  const code = ifStorageWorks(() => localStorage.getItem(KEY));
  if (!code) return void banner.toggleAttribute("hidden", true);
  try {
    const isDue = rememberRace(await request("GET", api.race(code)), document.body.dataset.player);
    find("a", banner).setAttribute("href", pages.room(code));
    banner.toggleAttribute("hidden", !isDue);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (["no_such_race", "race_expired", "race_lost"].includes(error.code)) forget(code);
  }
  setTimeout(() => followRace(banner), LOOK_AGAIN_MS);
}

/** @param {string} code */
function forget(code) {
  ifStorageWorks(() => localStorage.getItem(KEY) === code && localStorage.removeItem(KEY));
}
