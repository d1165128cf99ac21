"""Tries the ways to read moves that do not say how many cards go to an empty column."""

from collections.abc import Sequence
from typing import NamedTuple

from games.freecell.board import Board
from games.freecell.notation import Move
from games.freecell.play import Play
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules
from games.solutions.lengths import longest_run, plainly


class Reading(NamedTuple):
    """As far as the moves could be played, and why the next was refused, if it was."""

    play: Play
    refusal: IllegalMoveError | None = None
    was_cut_short: bool = False


def best_reading(rules: Rules, board: Board, moves: Sequence[Move], patience: int) -> Reading:
    """One that wins, or else the likeliest of those that get furthest.

    Depth first, trying at most `patience` moves more than a single reading takes.
    """
    states_counts = any(move.length for move in moves)
    best: Reading | None = None
    pending = [Play(rules, board)]
    seen: set[tuple[int, Board]] = set()
    for _ in range(len(moves) + 1 + patience):
        if not pending:
            break
        play, refusal = pending.pop(), None
        if play.board.is_won:
            return Reading(play)
        if play.moves < len(moves):
            try:
                pending += _continuations(play, moves[play.moves], states_counts, seen)
                continue
            except IllegalMoveError as error:
                refusal = error
        if best is None or play.moves > best.play.moves:
            best = Reading(play, refusal)
    assert best is not None, "the first reading is always followed to its end"
    return best._replace(was_cut_short=bool(pending))


def _continuations(
    play: Play, move: Move, states_counts: bool, seen: set[tuple[int, Board]]
) -> list[Play]:
    """Where `move` can lead, the likeliest last. Readings that have met again fork only once."""
    meanings = _meanings(play, move, states_counts)
    if len(meanings) > 1:
        if (play.moves, play.board) in seen:
            return []
        seen.add((play.moves, play.board))
    rules, board = play.rules, play.board
    return [
        Play(rules, rules.play(board, meant), play.moves + 1, plainly(board, meant), play)
        for meant in meanings
    ]


def _meanings(play: Play, move: Move, states_counts: bool) -> list[Move]:
    longest = 1 if move.length else longest_run(play.rules, play.board, move)
    if longest == 1:
        return [move]
    # Whoever counts some runs means one card by a bare move. Others fill the free cells.
    usual = 1 if states_counts else play.board.cells[: play.rules.cells].count(None) + 1
    lengths = sorted(range(1, longest + 1), key=lambda length: length == usual)
    return [move._replace(length=length) for length in lengths]
