/** Works out who leads, and who gets a row in the rail. */

import { decimalsAmong } from "../words.js";

/** @import { Seat } from "../../net/messages.js" */
/** @typedef {Seat & {rank: number, decimals: number}} Standing */

/**
 * Rank the seats as if the race ended now: winners by time, then the others by cards home.
 * @param {Seat[]} seats
 * @returns {Standing[]}
 */
export function standingsOf(seats) {
  /** @type {(a: Seat, b: Seat) => number} */
  const compare = (a, b) => b.home - a.home || (a.time_ms ?? 0) - (b.time_ms ?? 0);
  const times = seats.flatMap(({ time_ms }) => time_ms ?? []);
  return [...seats].sort(compare).map((seat, _, all) => ({
    ...seat,
    rank: 1 + all.findIndex((other) => compare(other, seat) === 0),
    decimals: seat.time_ms === null ? 1 : decimalsAmong(seat.time_ms, times),
  }));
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
