"""All 52 cards on one line: in the order of dealing, or a column after another."""

from collections.abc import Sequence

from games.freecell.board import COLUMN_COUNT, Board
from games.freecell.cards import DECK, Card

# The generator of the numbered deals. Each draw is its state without the lowest 16 bits.
_MULTIPLIER, _INCREMENT, _HIDDEN_BITS = 214013, 2531011, 16
_MODULUS = 2**32


def numbered_deal_in(cards: Sequence[Card]) -> Board | None:
    """Return the numbered deal that the cards make in either order, if there is one.

    Nothing else in such a line says which order it has.
    """
    places = range(len(cards))
    by_column = sorted(places, key=lambda place: place % COLUMN_COUNT)
    for dealt in cards, [cards[by_column.index(place)] for place in places]:
        draws = _draws(dealt)
        # Past 2³², each draw is one more.
        if _could_generate(draws) or _could_generate([draw - 1 for draw in draws]):
            return Board(tuple(tuple(dealt[n::COLUMN_COUNT]) for n in range(COLUMN_COUNT)))
    return None


def _draws(dealt: Sequence[Card]) -> list[int]:
    """Return where each card lay in what was left of the deck."""
    deck, draws = list(DECK), []
    for card in dealt:
        draws.append(deck.index(card))
        deck[draws[-1]] = deck[-1]
        deck.pop()
    return draws


def _could_generate(draws: Sequence[int]) -> bool:
    """Return whether some state of the generator explains the low bits of every draw.

    A draw from a deck of even size shows its lowest bits, and those follow from the low bits of the
    state alone. That leaves 2¹⁸ states, which the first draw cuts to 2¹⁶, against 37 more
    bits to match.
    """
    first = draws[0] % 4 << _HIDDEN_BITS
    states: Sequence[int] = range(first, first + (1 << _HIDDEN_BITS))
    for size, draw in zip(range(len(DECK) - 1, 0, -1), draws[1:], strict=True):
        shown = 4 if size % 4 == 0 else 2 if size % 2 == 0 else 1
        following = ((state * _MULTIPLIER + _INCREMENT) % _MODULUS for state in states)
        states = [state for state in following if (state >> _HIDDEN_BITS) % shown == draw % shown]
    return bool(states)
