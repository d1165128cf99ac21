/** Says how far a solo game's log has come, and lets it go on when its race does not. */

import { deal } from "../freecell/deals.js";
import { CELLS } from "../freecell/notation.js";
import { Play } from "../freecell/play.js";
import { dropLog, readLog, writeLog, writeTableCopy } from "./logbook.js";

/** @import { Log } from "./logbook.js" */

/**
 * Return the key under which a solo game goes on, untimed, once its race is lost or out of time.
 * @param {string} gameId
 */
export const continuationKey = (gameId) => `after-${gameId}`;

/**
 * @param {Log} log
 * @returns {"open" | "won" | "resigned" | "damaged"}
 */
export function stateOf({ actions, solo }) {
  if (!solo) return "damaged";
  try {
    const rules = { variant: solo.variant, autoplay: solo.autoplay, cells: CELLS.length };
    const first = new Play(rules, deal(solo.deal));
    if (actions.reduce((play, action) => play.apply(action), first).isWon) return "won";
    return actions.at(-1) === "resign" ? "resigned" : "open";
  } catch {
    return "damaged";
  }
}

/**
 * Detach a log from a race that takes no more moves. A solo game goes on as a new, untimed game.
 * @param {Log} log
 */
export function detachFromRace({ id, actions, player, solo }) {
  writeTableCopy(id, null);
  if (!solo || actions.at(-1) === "resign") writeLog(id, actions, {});
  else if (writeLog(continuationKey(id), actions, { player, solo, beganAt: 0 })) dropLog(id);
}

/**
 * Drop the log of a game that has gone another way on the server, without being won. A solo win
 * in it, made here without signal, is kept as a game of its own.
 * @param {string} id
 */
export function dropUnlessWon(id) {
  const log = readLog(id);
  if (log && stateOf(log) === "won") detachFromRace(log);
  else dropLog(id);
}
