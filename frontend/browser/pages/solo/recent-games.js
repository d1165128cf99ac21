/** Remembers which deals were chosen by number, which is next in order, and which game last ended. */

import { ifStorageWorks } from "../../net/logbook.js";
import { currentPlayer } from "../../net/player.js";
import { dealsAfter } from "./dealing.js";

/** @typedef {{id: string, isWon: boolean}} LastGame */
/** @typedef {{variant: string, number: number}} NumberedDeal */

const NUMBERED = "fricelle:numbered";
const IN_ORDER = "fricelle:in-order";
const LAST_GAME = "fricelle:last-game";
const MOST_NUMBERED = 50;
// A single win beyond Microsoft's deals most likely came from a link, and begins no order.
const LAST_CLASSIC_DEAL = 32_000;

/** @param {string} key */
const read = (key) => ifStorageWorks(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {unknown} value
 */
const write = (key, value) =>
  ifStorageWorks(() => localStorage.setItem(key, JSON.stringify(value)));

/**
 * Return a value that was written with its player's id, if that is this player or a visitor.
 * @param {string} key
 */
function readOwn(key) {
  const [player, value] = read(key) ?? [];
  return ["", currentPlayer()].includes(player) ? value : null;
}

/**
 * Return whether a deal was chosen by its number: on this page, or before home brought it back.
 * @param {string} variant
 * @param {number | null} number
 */
export function isNumbered(variant, number) {
  const name = `${variant} ${number}`;
  /** @type {string[]} */
  const names = read(NUMBERED) ?? [];
  if (location.pathname === "/") return names.includes(name);
  write(NUMBERED, [name, ...names.filter((each) => each !== name)].slice(0, MOST_NUMBERED));
  return number !== null;
}

/** @returns {NumberedDeal | null} Where the player has come to, if they play in order. */
export const nextInOrder = () => readOwn(IN_ORDER);

/** @param {NumberedDeal} deal */
export const rememberNextInOrder = (deal) => write(IN_ORDER, [currentPlayer(), deal]);

/**
 * Move on in the order after a win, unless the deal was an excursion from it.
 * @param {NumberedDeal} deal
 */
export function noteNumberedWin({ variant, number }) {
  const due = nextInOrder();
  const isDue = due ? due.variant === variant && due.number === number : number < LAST_CLASSIC_DEAL;
  const { next } = dealsAfter(variant, number);
  if (isDue && next) rememberNextInOrder({ variant, number: next });
}

/** @param {LastGame | null} game Null if the last game has no review to offer. */
export const rememberLastGame = (game) => write(LAST_GAME, game && [currentPlayer(), game]);

/** @returns {LastGame | null} */
export const lastGame = () => readOwn(LAST_GAME);
