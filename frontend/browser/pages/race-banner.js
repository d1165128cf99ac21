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
  const needsWayBack = isPlaying && kind === "friends" && !series;
  // A room calls this at each move, so it writes only what is new.
  if (!needsWayBack) forget(code);
  else if (rememberedRace() !== code) ifStorageWorks(() => localStorage.setItem(KEY, code));
  return needsWayBack;
}

/** @param {Element} banner */
export async function followRace(banner) {
  const code = rememberedRace();
  if (!code) return void banner.toggleAttribute("hidden", true);
  try {
    const race = await request("GET", api.race(code));
    find("a", banner).setAttribute("href", pages.room(code));
    banner.toggleAttribute("hidden", !rememberRace(race, document.body.dataset.player));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (["no_such_race", "race_expired", "race_lost"].includes(error.code)) forget(code);
  }
  setTimeout(() => followRace(banner), LOOK_AGAIN_MS);
}

const rememberedRace = () => ifStorageWorks(() => localStorage.getItem(KEY));

/** @param {string} code */
function forget(code) {
  if (rememberedRace() === code) ifStorageWorks(() => localStorage.removeItem(KEY));
}
