"""Tries the ways to read moves that do not say how many cards go to an empty column."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from games.freecell.board import Board
from games.freecell.notation import CELLS, Move
from games.freecell.play import Play
from games.freecell.refusals import IllegalMoveError
from games.solutions.card_moves import CardMove, NoPileError, Obstacle
from games.solutions.lengths import longest_run, normalise_length
from games.solutions.spelling import ANY_CELL

# A game so far, and the cells that the letters a to d stand for in the next move.
_Step: TypeAlias = tuple[Play, str]
# The lengths to try, the likeliest last, for a bare move that could carry up to so many cards.
_Lengths: TypeAlias = Callable[[Play, int], Sequence[int]]


class Reading(NamedTuple):
    """How far the moves could be played, and why the next was refused, if it was."""

    play: Play
    refusal: IllegalMoveError | NoPileError | None = None
    # The move that the rules refused, by its piles.
    refused: Move | None = None
    was_cut_short: bool = False


def best_reading(
    start: Play, moves: Sequence[Move | CardMove], extra_tries: int, cells_close_up: bool = False
) -> Reading:
    """Return a reading that wins, or else the likeliest of those that get furthest.

    The search is depth first, and tries at most `extra_tries` moves more than a single reading
    takes. If that does not settle it, two more readings are followed to their ends: always one
    card, and always the whole run. In a long line the search would never get back to an early move.
    """
    states_counts = any(isinstance(move, Move) and move.length for move in moves)

    def every_length(play: Play, longest: int) -> list[int]:
        # A writer who gives some lengths means one card by a bare move. Others usually mean one
        # card more than there are free cells.
        usual = 1 if states_counts else play.board.cells[: play.rules.cells].count(None) + 1
        return sorted(range(1, longest + 1), key=lambda length: length == usual)

    best = _search(start, moves, every_length, extra_tries, cells_close_up)
    for habit in _one_card, _whole_run:
        if best.was_cut_short:
            reading = _search(start, moves, habit, 0, cells_close_up)
            if reading.play.board.is_won:
                return reading
            best = max(best, reading, key=progress)._replace(was_cut_short=True)
    return best


def progress(reading: Reading) -> int:
    return reading.play.moves


def _one_card(play: Play, longest: int) -> list[int]:
    return [1]


def _whole_run(play: Play, longest: int) -> list[int]:
    return [longest]


def _search(
    start: Play,
    moves: Sequence[Move | CardMove],
    lengths: _Lengths,
    extra_tries: int,
    cells_close_up: bool,
) -> Reading:
    best: Reading | None = None
    pending: list[_Step] = [(start, _closed_up(CELLS, start.board) if cells_close_up else CELLS)]
    seen: set[tuple[int, Board, str]] = set()
    for _ in range(len(moves) + 1 + extra_tries):
        if not pending:
            break
        (play, cells), refusal, move = pending.pop(), None, None
        if play.board.is_won:
            return Reading(play)
        if play.moves < len(moves):
            try:
                move = _between_piles(moves[play.moves], play, cells)
                for meant in _meanings(play, cells, move, lengths, seen):
                    board = play.rules.play(play.board, meant)
                    after = Play(
                        play.rules, board, play.moves + 1, normalise_length(play.board, meant), play
                    )
                    pending.append((after, _closed_up(cells, board) if cells_close_up else cells))
                continue
            except (IllegalMoveError, NoPileError) as error:
                refusal = error
        if best is None or play.moves > best.play.moves:
            best = Reading(play, refusal, move)
    assert best is not None, "the first reading is always followed to its end"
    return best._replace(was_cut_short=bool(pending))


def _between_piles(written: Move | CardMove, play: Play, cells: str) -> Move:
    """Resolve a written move to the piles that it means in this play. Raises NoPileError."""
    move = written if isinstance(written, Move) else written.between_piles(play.board)
    if cells != CELLS and isinstance(written, Move):
        names = str.maketrans(CELLS, cells)
        move = Move(move.source.translate(names), move.target.translate(names), move.length)
    if move.target != ANY_CELL:
        return move
    in_use = play.board.cells[: play.rules.cells]
    if None not in in_use:
        raise NoPileError(Obstacle.NO_FREE_CELL)
    free = (cell for cell in cells if cell in CELLS[: len(in_use)])
    return move._replace(target=next(c for c in free if not in_use[CELLS.index(c)]))


def _meanings(
    play: Play, cells: str, move: Move, lengths: _Lengths, seen: set[tuple[int, Board, str]]
) -> list[Move]:
    """Return the move with each length that it may mean, the likeliest last.

    Readings that have reached the same position branch from it only once.
    """
    longest = 1 if move.length else longest_run(play.rules, play.board, move)
    if longest == 1:
        return [move]
    if (fork := (play.moves, play.board, cells)) in seen:
        return []
    seen.add(fork)
    return [move._replace(length=length) for length in lengths(play, longest)]


def _closed_up(cells: str, board: Board) -> str:
    """Return the cells' letters with the occupied ones first.

    Some programs slide the cards in the cells to the left, so that their letters change.
    """
    return "".join(sorted(cells, key=lambda cell: board.cells[CELLS.index(cell)] is None))
