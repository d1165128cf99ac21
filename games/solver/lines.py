"""Lines of moves, as the rules engine sees them."""

from collections.abc import Iterable, Iterator
from functools import reduce

from games.freecell.board import Board
from games.freecell.cards import RANK, SUIT
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules


def wins(board: Board, rules: Rules, line: Iterable[Move]) -> bool:
    try:
        return reduce(rules.play, line, board).is_won
    except IllegalMoveError:
        return False


def spell_out(board: Board, rules: Rules, line: Iterable[Move]) -> tuple[Move, ...]:
    """The line that wins under `rules`, from one that wins under autoplay."""
    if rules.autoplay:
        return tuple(line)
    spelled = []
    for move in line:
        spelled.append(move)
        board = rules.play(board, move)
        while homeward := next(safe_moves(board, rules), None):
            spelled.append(homeward)
            board = rules.play(board, homeward)
    return tuple(spelled)


def safe_moves(board: Board, rules: Rules) -> Iterator[Move]:
    """The moves home that autoplay could begin with."""
    free_cards = [*(column[-1] if column else None for column in board.columns), *board.cells]
    for pile, card in zip(COLUMNS + CELLS, free_cards, strict=True):
        if card and board.foundations[SUIT[card]] + 1 == RANK[card] and rules.is_safe(board, card):
            yield Move(pile, HOME)
