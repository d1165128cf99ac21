/** Cards and piles in words, as a screen reader says them. */

import { HOME, isColumn, slotOf } from "../board/piles.js";
import { rankOf, suitOf } from "../freecell/cards.js";
import { gettext, interpolate, ngettext } from "../i18n.js";

/** @param {string} card */
export function nameCard(card) {
  /** @type {Record<string, string>} */
  const words = { A: gettext("ace"), J: gettext("jack"), Q: gettext("queen"), K: gettext("king") };
  const rank = words[card[0]] ?? rankOf(card);
  return interpolate(gettext("%(rank)s of %(suit)s"), { rank, suit: nameSuit(suitOf(card)) });
}

/**
 * Name a run by its first card and the number of cards on it. The free card is last in `cards`.
 * @param {string[]} cards The free card last.
 */
export function nameRun(cards) {
  const [card, count] = [nameCard(cards[0]), cards.length - 1];
  if (!count) return card;
  const text = ngettext("%(card)s with %(count)s card", "%(card)s with %(count)s cards", count);
  return interpolate(text, { card, count });
}

/** @param {string} slot */
export function nameSlot(slot) {
  if (isColumn(slot)) return interpolate(gettext("column %(number)s"), { number: slot });
  if (slot[0] !== HOME) return interpolate(gettext("cell %(letter)s"), { letter: slot });
  return interpolate(gettext("foundation of %(suit)s"), { suit: nameSuit(slot[1]) });
}

/**
 * Describe a pile and the cards that show on it, starting with the free card.
 * @param {string} slot
 * @param {string[]} cards
 */
export function describePile(slot, cards) {
  const showing = isColumn(slot) ? [...cards].reverse() : cards.slice(-1);
  return `${nameSlot(slot)}: ${showing.map(nameCard).join(", ") || gettext("empty")}`;
}

/**
 * Describe where a card lies, and how many cards cover it.
 * @param {import("../board/piles.js").Piles} piles
 * @param {string} card
 */
export function describeWhereabouts(piles, card) {
  const slot = /** @type {string} */ (slotOf(piles, card));
  const count = isColumn(slot) ? piles[slot].length - 1 - piles[slot].indexOf(card) : 0;
  const place = `${nameCard(card)}: ${nameSlot(slot)}`;
  if (!count) return place;
  const text = ngettext("under %(count)s card", "under %(count)s cards", count);
  return `${place}, ${interpolate(text, { count })}`;
}

/** @param {string} suit */
function nameSuit(suit) {
  /** @type {Record<string, string>} */
  const words = {
    C: gettext("clubs"),
    D: gettext("diamonds"),
    H: gettext("hearts"),
    S: gettext("spades"),
  };
  return words[suit];
}
