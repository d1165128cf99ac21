/** Highlights the cards that the player is looking for, and announces where they are. */

import { announce } from "../announce.js";
import { HOME, slotOf } from "../board/piles.js";
import { RANKS, SUITS } from "../freecell/cards.js";
import { describeWhereabouts } from "./narration.js";

/** @import { Marks } from "../board/marks.js" */
/** @import { Piles } from "../board/piles.js" */

export class Spotlight {
  #marks;
  /** @type {Piles} */
  #piles = {};

  /** @param {Marks} marks */
  constructor(marks) {
    this.#marks = marks;
  }

  /** @param {Piles} piles Empty while the cards are face down. */
  show(piles) {
    this.#piles = piles;
    this.off();
  }

  /** @param {string} rank */
  onRank(rank) {
    this.#light([...SUITS].map((suit) => rank + suit));
  }

  /** Highlight the card that goes home next in each of these suits. */
  onNextHome(suits = SUITS) {
    this.#light([...suits].map((suit) => RANKS.charAt(this.#piles[HOME + suit]?.length) + suit));
  }

  off() {
    this.#marks.set("lit", []);
  }

  /** @param {string[]} wanted */
  #light(wanted) {
    const cards = wanted.filter((card) => slotOf(this.#piles, card));
    this.#marks.set("lit", cards);
    const places = cards.map((card) => describeWhereabouts(this.#piles, card));
    if (places.length) announce(places.join(". "));
  }
}
