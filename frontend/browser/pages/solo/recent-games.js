/** Remembers which deal was last chosen by its number, and which game last ended. */

import { ifStorageWorks } from "../../net/logbook.js";
import { currentPlayer } from "../../net/player.js";

/** @typedef {{id: string, isWon: boolean}} LastGame */

const NUMBERED = "fricelle:numbered";
const LAST_GAME = "fricelle:last-game";

/** @param {string} key */
const read = (key) => ifStorageWorks(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {unknown} value
 */
const write = (key, value) =>
  ifStorageWorks(() => localStorage.setItem(key, JSON.stringify(value)));

/**
 * Return whether a deal was chosen by its number: on this page, or before home brought it back.
 * @param {string} variant
 * @param {number | null} number
 */
export function isNumbered(variant, number) {
  const name = `${variant} ${number}`;
  if (location.pathname === "/") return read(NUMBERED) === name;
  write(NUMBERED, name);
  return number !== null;
}

/** @param {LastGame | null} game Null if the last game has no review to offer. */
export const rememberLastGame = (game) => write(LAST_GAME, game && [currentPlayer(), game]);

/** @returns {LastGame | null} */
export function lastGame() {
  const [player, game] = read(LAST_GAME) ?? [];
  return player === currentPlayer() ? game : null;
}
