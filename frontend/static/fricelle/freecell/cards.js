/** @typedef {string} Card Rank, then suit: "TD" is the ten of diamonds. */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

/** In the order that the deal numbers shuffle from. */
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Card} card */
export const suitOf = (card) => card[1];

/** @param {Card} card */
export const isRed = (card) => "DH".includes(suitOf(card));
