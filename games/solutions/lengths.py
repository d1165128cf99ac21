"""How many cards go to an empty column, which is what standard notation leaves unsaid."""

from games.freecell.board import Board
from games.freecell.notation import COLUMNS, Move
from games.freecell.rules import Rules


def longest_run(rules: Rules, board: Board, move: Move) -> int:
    """Return the most cards that `move` could carry into an empty column; 1 for any other move."""
    if not _opens_column(board, move):
        return 1
    run = rules.run_length(board.columns[COLUMNS.index(move.source)])
    return max(1, min(run, rules.run_limit(board, to_empty_column=True)))


def normalise_length(board: Board, move: Move) -> Move:
    """Return a legal move as the rules list it: only a run into an empty column has a length."""
    if move.length is None or (move.length > 1 and _opens_column(board, move)):
        return move
    return Move(move.source, move.target)


def _opens_column(board: Board, move: Move) -> bool:
    between_columns = move.source in COLUMNS and move.target in COLUMNS
    return between_columns and not board.columns[COLUMNS.index(move.target)]
