"""What may move where, and what goes home by itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from games.freecell.board import CELL_COUNT, Board, Column
from games.freecell.cards import IS_RED, RANK, RANKS, SUIT, SUITS, Card
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.refusals import IllegalMoveError, Reason, RunTooLongError

T = TypeVar("T")


class Variant(StrEnum):
    FREECELL = "freecell"
    BAKERS = "bakers"
    RELAXED = "relaxed"


@dataclass(frozen=True, slots=True)
class Rules:
    variant: Variant = Variant.FREECELL
    cells: int = CELL_COUNT
    autoplay: bool = True

    def play(self, board: Board, move: Move) -> Board:
        """Return the board after `move` and its autoplay. Raises IllegalMoveError."""
        board = _carry(board, move.source, move.target, self._cards_moved(board, move))
        return self._send_safe_cards_home(board) if self.autoplay else board

    def legal_moves(self, board: Board) -> Iterator[Move]:
        """Yield every legal move. Each empty cell or column counts as a target of its own."""
        for move in self._candidates(board):
            try:
                self._cards_moved(board, move)
            except IllegalMoveError:
                continue
            yield move

    def stacks(self, card: Card, onto: Card) -> bool:
        """Return whether `card` may lie on `onto` in a column."""
        if RANK[card] + 1 != RANK[onto]:
            return False
        if self.variant == Variant.BAKERS:
            return SUIT[card] == SUIT[onto]
        return IS_RED[card] != IS_RED[onto]

    def run_length(self, pile: Column) -> int:
        """Return how many cards at the free end of `pile` are in sequence."""
        length = min(len(pile), 1)
        while length < len(pile) and self.stacks(pile[-length], pile[-length - 1]):
            length += 1
        return length

    def run_limit(self, board: Board, *, to_empty_column: bool) -> int:
        """Return the longest run that single moves could carry across."""
        if self.variant == Variant.RELAXED:
            return len(RANKS)
        free_cells = board.cells[: self.cells].count(None)
        helper_columns = board.columns.count(()) - to_empty_column
        return (free_cells + 1) << helper_columns

    def is_safe(self, board: Board, card: Card) -> bool:
        """Return whether no card still in play could need `card` to lie on."""
        if self.variant == Variant.BAKERS or RANK[card] <= 2:
            return True
        clubs, diamonds, hearts, spades = board.foundations
        other_colour = min(clubs, spades) if IS_RED[card] else min(diamonds, hearts)
        return other_colour >= RANK[card] - 1

    def _cards_moved(self, board: Board, move: Move) -> int:
        """Return how many cards `move` carries. Raises IllegalMoveError."""
        if move.source == HOME:
            raise IllegalMoveError(Reason.FROM_FOUNDATION)
        if move.source == move.target:
            raise IllegalMoveError(Reason.SAME_PILE)
        pile = _pile(board, move.source)
        if not pile:
            raise IllegalMoveError(Reason.EMPTY_SOURCE)
        if move.target in COLUMNS:
            return self._cards_to_column(board, pile, move)
        if move.length not in (None, 1):
            raise IllegalMoveError(Reason.ONE_CARD_ONLY)
        if move.target == HOME:
            if not _is_next_home(board, pile[-1]):
                raise IllegalMoveError(Reason.NOT_NEXT_HOME)
        elif CELLS.index(move.target) >= self.cells:
            raise IllegalMoveError(Reason.NO_SUCH_CELL)
        elif _pile(board, move.target):
            raise IllegalMoveError(Reason.CELL_OCCUPIED)
        return 1

    def _cards_to_column(self, board: Board, pile: Column, move: Move) -> int:
        target = _pile(board, move.target)
        run = self.run_length(pile)
        if move.length and move.length > run:
            raise IllegalMoveError(Reason.NOT_A_RUN)
        if target:
            cards = move.length or RANK[target[-1]] - RANK[pile[-1]]
            if not (1 <= cards <= run and self.stacks(pile[-cards], target[-1])):
                raise IllegalMoveError(Reason.DOES_NOT_FIT)
        else:
            cards = move.length or 1
        room = self.run_limit(board, to_empty_column=not target)
        if cards > room:
            raise RunTooLongError(cards, room)
        return cards

    def _candidates(self, board: Board) -> Iterator[Move]:
        for source in COLUMNS + CELLS:
            run = self.run_length(_pile(board, source))
            for target in COLUMNS + CELLS + HOME:
                yield Move(source, target)
                if target in COLUMNS and not _pile(board, target):
                    yield from (Move(source, target, length) for length in range(2, run + 1))

    def _send_safe_cards_home(self, board: Board) -> Board:
        while source := self._pile_with_safe_card(board):
            board = _carry(board, source, HOME, 1)
        return board

    def _pile_with_safe_card(self, board: Board) -> str | None:
        # Every move comes here, so the few cards that could go are found first.
        wanted = _next_home(board.foundations)
        for index, column in enumerate(board.columns):
            if column and column[-1] in wanted and self.is_safe(board, column[-1]):
                return COLUMNS[index]
        for index, card in enumerate(board.cells):
            if card and card in wanted and self.is_safe(board, card):
                return CELLS[index]
        return None


@lru_cache(maxsize=4096)
def _next_home(foundations: tuple[int, ...]) -> tuple[Card, ...]:
    return tuple(RANKS[top : top + 1] + suit for top, suit in zip(foundations, SUITS, strict=True))


def _is_next_home(board: Board, card: Card) -> bool:
    return board.foundations[SUIT[card]] + 1 == RANK[card]


def _pile(board: Board, name: str) -> Column:
    if name in COLUMNS:
        return board.columns[COLUMNS.index(name)]
    card = board.cells[CELLS.index(name)]
    return (card,) if card else ()


def _carry(board: Board, source: str, target: str, count: int) -> Board:
    """Move cards without asking whether they may."""
    columns, cells, foundations = board
    pile = _pile(board, source)
    cards = pile[-count:]
    if source in COLUMNS:
        columns = _replace(columns, COLUMNS.index(source), pile[:-count])
    else:
        cells = _replace(cells, CELLS.index(source), None)
    if target in COLUMNS:
        columns = _replace(columns, COLUMNS.index(target), _pile(board, target) + cards)
    elif target in CELLS:
        cells = _replace(cells, CELLS.index(target), cards[0])
    else:
        foundations = _replace(foundations, SUIT[cards[0]], RANK[cards[0]])
    return Board(columns, cells, foundations)


def _replace(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)
