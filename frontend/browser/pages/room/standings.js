/** Works out who leads, and who gets a row in a short list. */

import { gettext } from "../../i18n.js";
import { decimalsAmong } from "../words.js";

/** @import { Seat } from "../../net/messages.js" */
/**
 * @typedef {object} Placing
 * @property {number} rank
 * @property {number} decimals How many it takes to tell its time from the others.
 * @property {"progress" | "home" | "both"} placedBy What it takes to explain its rank.
 */
/** @typedef {Seat & Placing} Standing */

// From here a game usually has only a few moves left.
const ABOUT_TO_FINISH = 85;
const SHORT_OF_A_WIN = 99;

/** @param {Seat} seat */
export const isAboutToFinish = ({ status, progress }) =>
  status === "playing" && progress >= ABOUT_TO_FINISH;

/**
 * Return the word for a win that does not count, or else nothing.
 * @param {Seat} seat
 */
export const flagOf = ({ voided, flagged }) =>
  voided ? gettext("voided") : flagged ? gettext("flagged") : "";

/** @param {Seat} seat */
export const hasGotAnywhere = ({ progress, home = 0 }) => progress > 0 || home > 0;

/**
 * Rank the seats as if the race ended now: winners by time, the others by progress and cards home.
 * @param {Seat[]} seats
 * @param {boolean} [byProgress] False for an older race, which went by cards home alone.
 * @returns {Standing[]}
 */
export function standingsOf(seats, byProgress = true) {
  // The cards home of a sealed game are not told, and then part nobody.
  const byHome = seats.every(({ home }) => home !== undefined);
  /** @type {(a: Seat, b: Seat) => number} */
  const compare = (a, b) =>
    (byProgress && b.progress - a.progress) ||
    (byHome && (b.home ?? 0) - (a.home ?? 0)) ||
    (a.time_ms ?? 0) - (b.time_ms ?? 0);
  /** @param {Seat} seat */
  const isTieBroken = (seat) =>
    byHome && seats.some((s) => s.progress === seat.progress && s.home !== seat.home);
  const times = seats.flatMap(({ time_ms }) => time_ms ?? []);
  return [...seats].sort(compare).map((seat, _, all) => ({
    ...seat,
    rank: 1 + all.findIndex((other) => compare(other, seat) === 0),
    decimals: seat.time_ms === null ? 1 : decimalsAmong(seat.time_ms, times),
    placedBy: byProgress ? (isTieBroken(seat) ? "both" : "progress") : "home",
  }));
}

/**
 * Return the seats with the player's own as it is on their table, which the server may not know yet.
 * @param {Seat[]} seats
 * @param {Seat | undefined} own
 * @param {import("../../freecell/play.js").Play | undefined} play
 * @returns {Seat[]}
 */
export function withOwnPosition(seats, own, play) {
  if (own?.status !== "playing" || !play) return seats;
  // Only the server can tell a win's time, and so its place among the winners.
  const progress = Math.min(play.progress, SHORT_OF_A_WIN);
  const home = own.home === undefined ? undefined : play.home;
  const silhouette = own.silhouette && {
    cells: play.board.cells.filter(Boolean).length,
    columns: play.board.columns.map(({ length }) => length),
  };
  const current = { ...own, progress, home, silhouette };
  return seats.map((seat) => (seat.game === own.game ? current : seat));
}

/**
 * Return the leaders and one player's neighbours, in order.
 * @template T
 * @param {T[]} standings
 * @param {number} centre The player's index, or -1 for a spectator.
 * @param {number} maxRows
 */
export function leadersAndNeighbours(standings, centre, maxRows) {
  if (centre < maxRows - 1 || standings.length <= maxRows) return standings.slice(0, maxRows);
  const neighbourhood = Math.min(3, maxRows - 1);
  const end = Math.min(standings.length, centre + (neighbourhood > 2 ? 2 : 1));
  return [
    ...standings.slice(0, maxRows - neighbourhood),
    ...standings.slice(end - neighbourhood, end),
  ];
}
