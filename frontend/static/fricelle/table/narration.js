/** Puts cards, piles and actions into words for a screen reader. */

import { slotFor } from "../board/piles.js";
import { pileOf } from "../freecell/board.js";
import { DECK, rankOf, suitOf } from "../freecell/cards.js";
import { COLUMNS, HOME } from "../freecell/notation.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { cardsMoved } from "./choices.js";
import { describePile, nameCard, nameRun, nameSlot } from "./names.js";

/** @import { Play } from "../freecell/play.js" */

const MOST_CARDS_NAMED = 4;

/**
 * Describe an action and what it led to.
 * @param {Play} before
 * @param {string} action
 * @param {Play} after The position after autoplay and the automatic finish.
 */
export function narrate(before, action, after) {
  if (action === "restart") return gettext("Back at the start");
  if (action === "undo") {
    const move = describeMove(after, /** @type {string} */ (before.lastMove));
    return interpolate(gettext("Took back: %(move)s"), { move });
  }
  const sentences = [describeMove(before, action)];
  if (after.isWon) sentences.push(gettext("All cards are home"));
  else sentences.push(describeAutoplay(before, action, after), describeUncovered(after, action[0]));
  return sentences.filter(Boolean).join(". ");
}

/**
 * @param {Play} play
 * @param {string} move
 */
export function describeMove(play, move) {
  const cards = cardsMoved(play, move);
  const pile = nameSlot(slotFor(move[1], cards[0]));
  return interpolate(gettext("%(cards)s to %(pile)s"), { cards: nameRun(cards), pile });
}

/**
 * @param {Play} before
 * @param {string} move
 * @param {Play} after
 */
function describeAutoplay(before, move, after) {
  /** @type {(play: Play, card: string) => boolean} */
  const isHome = (play, card) => rankOf(card) <= play.board.foundations[suitOf(card)];
  const sent = move[1] === HOME ? cardsMoved(before, move)[0] : null;
  const cards = DECK.filter(
    (card) => card !== sent && isHome(after, card) && !isHome(before, card),
  );
  const count = cards.length;
  if (count > MOST_CARDS_NAMED) {
    const text = ngettext("%(count)s card went home", "%(count)s cards went home", count);
    return interpolate(text, { count });
  }
  const names = cards.map(nameCard).join(", ");
  return names && interpolate(gettext("Went home: %(cards)s"), { cards: names });
}

/**
 * @param {Play} play
 * @param {string} source
 */
const describeUncovered = ({ board }, source) =>
  COLUMNS.includes(source) ? describePile(source, pileOf(board, source).slice(-1)) : "";
