"""Whether a board's lines are its columns or its rows."""

from collections.abc import Sequence
from itertools import pairwise

from games.freecell.board import COLUMN_COUNT, Column
from games.solutions.board_lines import CardLine, LineKind
from games.solutions.rows import from_dealt_rows, from_rows, has_marked_gap, have_gaps

_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]


def layouts(lines: Sequence[CardLine], margin: int, is_ruled: bool) -> list[list[Column]]:
    """Return every way to make eight columns of `lines` that nothing in them speaks against.

    `is_ruled` says that the columns are numbered above them.
    """
    kinds = {line.kind for line in lines}
    if is_dealt(lines) and LineKind.COLUMN not in kinds:
        found = [from_dealt_rows(lines)]
    elif kinds & {LineKind.COLON, LineKind.COLUMN}:
        found = [_from_columns(lines)]
    elif LineKind.ROW in kinds:
        found = [from_rows(lines, margin)]
    else:
        found = _unlabelled(lines, margin, is_ruled) if lines else []
    return [columns for columns in found if columns]


def is_dealt(lines: Sequence[CardLine]) -> bool:
    """Return whether the lines have the shape of a new deal in rows."""
    return [len(line.places) for line in lines] == _DEALT_ROWS


def _unlabelled(lines: Sequence[CardLine], margin: int, is_ruled: bool) -> list[list[Column]]:
    """Return the possible layouts of lines that are labelled as neither rows nor columns."""
    rows, columns = from_rows(lines, margin), _from_columns(lines)
    counts, are_gapped = [len(line.cards) for line in lines], have_gaps(lines)
    if rows and are_gapped:
        return [rows]
    if counts == _DEALT_COLUMNS:
        return [columns]
    if rows and (is_ruled or all(len(line.places) == COLUMN_COUNT for line in lines)):
        return [rows]
    # These are rows that do not line up, or that stand under a row of cells.
    if are_gapped and (_taper(counts) or from_rows(lines[1:], margin)):
        return []
    numbers = [line.number for line in lines]
    if len(lines) < COLUMN_COUNT and numbers == [*range(1, len(lines) + 1)] and _taper(counts):
        return [rows, columns] if rows else []
    if len(lines[0].places) < COLUMN_COUNT or _show_columns(lines):
        return [columns]
    return [rows, columns]


def _taper(counts: Sequence[int]) -> bool:
    """Return whether no row has more cards than the one above it."""
    return all(upper >= lower for upper, lower in pairwise([COLUMN_COUNT, *counts]))


def _show_columns(lines: Sequence[CardLine]) -> bool:
    """Return whether numbers or blank lines show that the lines are columns."""
    if any(line.number is not None for line in lines):
        return lines[-1].number == COLUMN_COUNT or len(lines) == COLUMN_COUNT
    return len(lines) < COLUMN_COUNT and len({line.blanks_above for line in lines[1:]}) > 1


def _from_columns(lines: Sequence[CardLine]) -> list[Column]:
    """Read each line as a column. Return none unless it is clear where each empty one is."""
    if any(len(line.cards) < len(line.places) and has_marked_gap(line) for line in lines):
        return []
    if any(line.number is not None for line in lines):
        return _by_number(lines)
    if len(lines) >= COLUMN_COUNT:
        return [line.cards for line in lines] if len(lines) == COLUMN_COUNT else []
    columns = [lines[0].cards]
    for line in lines[1:]:
        columns += [*[()] * min(line.blanks_above, COLUMN_COUNT), line.cards]
    lacking = COLUMN_COUNT - len(columns)
    left, right = min(lines[0].blanks_above, lacking), min(lines[-1].blanks_below, lacking)
    if lacking < 0 or left + right != lacking:
        return []
    return [*[()] * left, *columns, *[()] * right]


def _by_number(lines: Sequence[CardLine]) -> list[Column]:
    """Order the columns by their numbers, which count from 1, or from 0 as in fc-solve.

    A column whose number is left out is empty.
    """
    by_number = {line.number: line.cards for line in lines}
    first = 0 if 0 in by_number else 1
    numbers = range(first, first + COLUMN_COUNT)
    if len(by_number) < len(lines) or not by_number.keys() <= set(numbers):
        return []
    return [by_number.get(number, ()) for number in numbers]
