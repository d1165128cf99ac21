"""Lines of moves, as the rules engine sees them."""

from collections.abc import Iterable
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
    """Return the line that wins under `rules`, from one that wins under autoplay."""
    if rules.autoplay:
        return tuple(line)
    spelled: list[Move] = []
    for move in line:
        board, homeward = autoplay_by_hand(rules.play(board, move), rules)
        spelled += (move, *homeward)
    return tuple(spelled)


def autoplay_by_hand(board: Board, rules: Rules) -> tuple[Board, tuple[Move, ...]]:
    """Send the safe cards home if `rules` have no autoplay, and return the board and the moves."""
    moves = []
    while not rules.autoplay and (move := _safe_move(board, rules)):
        moves.append(move)
        board = rules.play(board, move)
    return board, tuple(moves)


def _safe_move(board: Board, rules: Rules) -> Move | None:
    free_cards = [*(column[-1] if column else None for column in board.columns), *board.cells]
    for pile, card in zip(COLUMNS + CELLS, free_cards, strict=True):
        if card and board.foundations[SUIT[card]] + 1 == RANK[card] and rules.is_safe(board, card):
            return Move(pile, HOME)
    return None
