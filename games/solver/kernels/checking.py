"""Replays a line on plain piles of cards. It shares no logic with the search, which it checks.

A card is its place in the deck, so its rank is `card // 4` from 0, and its suit `card % 4`.
"""

from typing import Any, NamedTuple

from games.solver.kernels.cards import CARDS
from games.solver.kernels.compiling import entry_point, kernel
from games.solver.kernels.positions import COLUMNS, HOME, PILES, VariantFlags, unpack_move

_CLUBS, _DIAMONDS, _HEARTS, _SPADES = range(4)


class Piles(NamedTuple):
    """Arrays of each pile's cards from the bottom, of its height, and of each suit's count home."""

    cards: Any
    heights: Any
    home: Any


@entry_point
def replay(
    piles: Piles, layout: bytes, variant: VariantFlags, cells: int, autoplay: bool, line: Any
) -> bool:
    """Return whether the packed moves are legal and win.

    Each move's length is rewritten as `games.solutions.writing.unambiguous` would write it.
    """
    _lay_out(piles, layout)
    for index in range(len(line)):
        source, target, length = unpack_move(line[index])
        count = _cards_moved(piles, variant, cells, source, target, length)
        if count == 0:
            return False
        opens_column = source < COLUMNS and target < COLUMNS and piles.heights[target] == 0
        is_a_choice = opens_column and _most_to_move(piles, variant, cells, source, target) > 1
        line[index] = source | target << 4 | (count if is_a_choice else 0) << 8
        _carry(piles, source, target, count)
        if autoplay:
            _send_safe_cards_home(piles, variant)
    return bool(piles.home[0] + piles.home[1] + piles.home[2] + piles.home[3] == CARDS)


@kernel
def _lay_out(piles: Piles, layout: bytes) -> None:
    """In `layout`, whatever is not a card begins the next pile. Cards that it lacks are home."""
    for suit in range(4):
        piles.home[suit] = CARDS // 4
    pile = -1
    for card in layout:
        if card >= CARDS:
            pile += 1
            piles.heights[pile] = 0
        else:
            piles.cards[pile, piles.heights[pile]] = card
            piles.heights[pile] += 1
            piles.home[card % 4] -= 1


@kernel
def _cards_moved(
    piles: Piles, variant: VariantFlags, cells: int, source: int, target: int, length: int
) -> int:
    """Return how many cards a move carries, or 0 if it is illegal."""
    if source >= PILES or source == target or piles.heights[source] == 0:
        return 0
    card = _from_the_top(piles, source, 1)
    if target >= COLUMNS:
        if target == HOME:
            return int(length <= 1 and piles.home[card % 4] == card // 4)
        return int(length <= 1 and target < COLUMNS + cells and piles.heights[target] == 0)
    most = _most_to_move(piles, variant, cells, source, target)
    if piles.heights[target] == 0:
        return max(length, 1) if length <= most else 0
    onto = _from_the_top(piles, target, 1)
    count = length if length else onto // 4 - card // 4
    fits = 1 <= count <= most and _stacks(variant, _from_the_top(piles, source, count), onto)
    return count if fits else 0


@kernel
def _most_to_move(piles: Piles, variant: VariantFlags, cells: int, source: int, target: int) -> int:
    """Return the length of the source's run, or of as much of it as there is room to carry."""
    run = 1
    while run < piles.heights[source] and _stacks(
        variant, _from_the_top(piles, source, run), _from_the_top(piles, source, run + 1)
    ):
        run += 1
    room = 1
    for cell in range(COLUMNS, COLUMNS + cells):
        room += piles.heights[cell] == 0
    for column in range(COLUMNS):
        room <<= column != target and piles.heights[column] == 0
    return run if variant.any_run else min(run, room)


@kernel
def _carry(piles: Piles, source: int, target: int, count: int) -> None:
    piles.heights[source] -= count
    for offset in range(count):
        card = piles.cards[source, piles.heights[source] + offset]
        if target == HOME:
            piles.home[card % 4] += 1
        else:
            piles.cards[target, piles.heights[target]] = card
            piles.heights[target] += 1


@kernel
def _send_safe_cards_home(piles: Piles, variant: VariantFlags) -> None:
    pile = 0
    while pile < PILES:
        if piles.heights[pile] and _is_safe(piles, variant, _from_the_top(piles, pile, 1)):
            _carry(piles, pile, HOME, 1)
            pile = 0
        else:
            pile += 1


@kernel
def _is_safe(piles: Piles, variant: VariantFlags, card: int) -> bool:
    """Return whether the card is the next to go home, and no other could need it to lie on."""
    home, rank = piles.home, card // 4
    blacks, reds = min(home[_CLUBS], home[_SPADES]), min(home[_DIAMONDS], home[_HEARTS])
    is_spare = variant.by_suit or rank <= 1 or (blacks if _is_red(card) else reds) >= rank
    return bool(home[card % 4] == rank and is_spare)


@kernel
def _stacks(variant: VariantFlags, card: int, onto: int) -> bool:
    matches = card % 4 == onto % 4 if variant.by_suit else _is_red(card) != _is_red(onto)
    return matches and card // 4 + 1 == onto // 4


@kernel
def _is_red(card: int) -> bool:
    return _DIAMONDS <= card % 4 <= _HEARTS


@kernel
def _from_the_top(piles: Piles, pile: int, place: int) -> int:
    return int(piles.cards[pile, piles.heights[pile] - place])
