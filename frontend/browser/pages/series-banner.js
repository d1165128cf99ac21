/** Keeps a player's seat in a series while they read another page, and shows the way back. */

import { announce } from "../announce.js";
import { gettext, interpolate } from "../i18n.js";
import { Refusal, request } from "../net/http.js";
import { hasPlaceIn } from "../net/places.js";
import { api, pages } from "../net/urls.js";
import { find, write } from "./dom.js";
import { forgetSeries, rememberedSeries } from "./open-series.js";

/** @import { Race, Series } from "../net/messages.js" */

const LOOK_AGAIN_MS = 2000;
const TICK_MS = 250;
// After these there is no room to come back to.
const FINAL_REFUSALS = ["not_signed_in", "no_such_race", "race_expired", "race_lost"];

/** @type {HTMLElement} */
let banner;
/** @type {Race | undefined} */
let race;
let receivedAt = 0;
let announced = "";
let isReachable = true;
const pageTitle = document.title;

export function followSeries() {
  banner = find("[data-series-banner]");
  setInterval(show, TICK_MS);
  look();
}

/** Ask how the series stands. The server counts that as being there. */
async function look() {
  const code = rememberedSeries();
  if (!code) return banner.toggleAttribute("hidden", true);
  try {
    race = await request("POST", api.keepSeat(code));
    receivedAt = performance.now();
    isReachable = true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isReachable = false;
    if (FINAL_REFUSALS.includes(error.code)) forgetSeries();
  }
  if (!rememberedSeries()) return banner.toggleAttribute("hidden", true);
  banner.hidden = !race?.series || race.barred;
  show();
  // The last word stays on this page, and the next page has no banner.
  if (race && (banner.hidden || race.series?.is_over || !hasPlace(race))) return forgetSeries();
  setTimeout(look, LOOK_AGAIN_MS);
}

function show() {
  if (!race?.series || banner.hidden) return;
  const { code, series, status } = race;
  const text = isReachable ? describe(race, series) : gettext("No connection to your series.");
  const link = find("a", banner);
  write(find("span", banner), text);
  write(link, series.is_over ? gettext("See the podium") : gettext("To the race"));
  const room = pages.room(code, hasPlace(race) ? undefined : "unseated");
  link.setAttribute("href", series.is_over ? pages.series(series.code) : room);
  // The player may be looking at another tab when the cards turn.
  const title = isNeeded(race) ? `${text} · ${pageTitle}` : pageTitle;
  if (document.title !== title) document.title = title;
  // A screen reader is told of each change, but not of each second.
  if (announced !== `${code} ${status}`) announce(text);
  announced = `${code} ${status}`;
}

/**
 * Return whether the player has a game in a round that has begun.
 * @param {Race} race
 */
function isNeeded({ seats, status }) {
  const seat = seats.find(({ player }) => player.id === document.body.dataset.player);
  return status !== "lobby" && ["waiting", "playing"].includes(seat?.status ?? "");
}

/** @param {Race} race */
const hasPlace = (race) => hasPlaceIn(race, document.body.dataset.player);

/**
 * @param {Race} race
 * @param {Series} series
 */
function describe(race, { round, is_over, break_ms }) {
  if (is_over) return gettext("The series is over.");
  if (!hasPlace(race)) return gettext("The series goes on without you.");
  if (race.status === "lobby" && break_ms === null) return gettext("The break is on hold");
  if (race.status === "lobby" || race.status === "countdown") {
    const isBreak = race.status === "lobby";
    const leftMs = isBreak ? (break_ms ?? 0) + race.countdown_s * 1000 : (race.starts_in_ms ?? 0);
    const seconds = Math.max(1, Math.ceil((leftMs - performance.now() + receivedAt) / 1000));
    return interpolate(gettext("Round %(round)s starts in %(seconds)s s"), { round, seconds });
  }
  return isNeeded(race)
    ? interpolate(gettext("Round %(round)s has begun."), { round })
    : gettext("Your seat is kept for the next round.");
}
