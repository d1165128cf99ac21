/** Words the caveats that a result panel shows beside a time, so that the time is not misread. */

import { gettext, interpolate } from "../i18n.js";
import { readWin } from "../net/logbook.js";
import { finishTime } from "./words.js";

/** @import { Race, Seat } from "../net/messages.js" */

// A shorter delay than this is an ordinary trip to the server.
const NOTICEABLY_LATE_MS = 1500;

/**
 * @param {Race} race
 * @param {Seat | undefined} seat The player's own.
 */
export function describeCaveats(race, seat) {
  const outage = race.rated
    ? gettext("The site was away for over 30 seconds during this race, so it moves no rating.")
    : gettext("The site was away for over 30 seconds during this race, while the clock ran on.");
  const flag = seat?.voided
    ? gettext("A moderator has voided this win, so it counts for nothing.")
    : gettext("That was too quick for a human hand, so it is flagged: kept, but not ranked.");
  return [
    race.interrupted && race.kind === "friends" && outage,
    seat?.flagged && flag,
    seat?.time_ms && describeLateWin(seat.game, seat.time_ms),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Explain that a win reached the server late, or return "" if it did not.
 * @param {string} gameId
 * @param {number} timeMs As the server has it.
 */
export function describeLateWin(gameId, timeMs) {
  const ownMs = readWin(gameId) ?? timeMs;
  if (timeMs - ownMs < NOTICEABLY_LATE_MS) return "";
  const text = gettext(
    "You made the last move at %(time)s, but it could not be sent just then. The clock stops when it reaches the server.",
  );
  return interpolate(text, { time: finishTime(ownMs) });
}
