"""A game in standard notation, written so that it has only one reading."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from games.freecell.board import Board
from games.freecell.cards import RANKS, SUITS
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.solutions.lengths import longest_run, normalise_length
from games.solutions.titles import read_title, write_title

MOVES_PER_LINE = 10

_spell = cache(Move.__str__)


def write_solution(title: str, rules: Rules, board: Board, line: Sequence[Move]) -> str:
    """Write a title, such as "#617 Name (remark)", and the moves under it.

    Unless the title names `board`'s deal, the board is written between them.
    """
    lines = [write_title(title, rules)]
    written = read_title(lines[0])
    if not (written and written.deal_of(board)):
        lines += _board_lines(board)
    return "\n".join([*lines, *in_rows(unambiguous(rules, board, line))]) + "\n"


def in_rows(line: Iterable[Move]) -> Iterator[str]:
    moves = [*map(_spell, line)]
    for start in range(0, len(moves), MOVES_PER_LINE):
        yield " ".join(moves[start : start + MOVES_PER_LINE])


def _board_lines(board: Board) -> Iterator[str]:
    tops = (f"0{RANKS}"[rank] for rank in board.foundations)
    yield "Foundations: " + " ".join(f"{s}-{top}" for s, top in zip(SUITS, tops, strict=True))
    yield "Freecells: " + " ".join(card or "-" for card in board.cells)
    yield from (" ".join([":", *column]) for column in board.columns)


def unambiguous(rules: Rules, board: Board, line: Sequence[Move]) -> Iterator[Move]:
    """Yield the moves, with a length wherever a reader could take them for a longer run."""
    for move in line:
        # Readers take a bare move into an empty column for a run, if one could go.
        if longest_run(rules, board, move) > 1:
            yield move._replace(length=move.length or 1)
        else:
            yield normalise_length(board, move)
        board = rules.play(board, move)
