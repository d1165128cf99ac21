"""Lines of cards taken as the rows that lie on a table: which column each card is in."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import gcd

from games.freecell.board import COLUMN_COUNT, Column
from games.solutions.board_lines import DISPLAY_WIDTH, CardLine, CardPlace

# A missing card leaves its own two characters and another space.
_NARROWEST_GAP = 3
# Columns are at most a tab apart. Cards that are further apart have empty columns between them.
_WIDEST_PITCH = 8


def from_rows(rows: Sequence[CardLine], margin: int) -> list[Column]:
    """Turn rows into columns, or return none if they do not line up.

    `margin` is where the first column would begin.
    """
    indexes = column_indexes(rows, margin)
    return _stacked(rows, indexes) if indexes else []


def from_display(rows: Sequence[CardLine]) -> list[Column]:
    """Turn the fixed-width rows of fc-solve's default display into columns."""
    borders = range(DISPLAY_WIDTH + 1, COLUMN_COUNT * DISPLAY_WIDTH, DISPLAY_WIDTH)
    return _stacked(rows, [_between(borders, row) for row in rows])


def from_dealt_rows(rows: Sequence[CardLine]) -> list[Column]:
    """Turn a new deal's rows into columns. The last belongs on the left, however indented."""
    ends, last = [place.end for place in rows[-2].places], rows[-1].places
    pitch = (ends[-1] - ends[0]) / (COLUMN_COUNT - 1)
    indexes: list[Sequence[int]] = [range(len(row.places)) for row in rows]
    if any(right.end - left.end > 1.7 * pitch for left, right in pairwise(last)):
        indexes[-1] = _nearest(rows[-1], ends)
    # Squarely under other columns, it could as well be a game in progress.
    elif all(place.end in ends[1:] for place in last):
        return []
    return _stacked(rows, indexes)


def have_gaps(lines: Sequence[CardLine]) -> bool:
    """Return whether some card has a gap on its left, which only rows need."""
    spacing = _spacing(lines)
    if any(_has_blank_gap(line, spacing) or has_marked_gap(line) for line in lines):
        return True
    # Copying a text often loses its first line's indent.
    starts = [line.places[0].start for line in lines if line.places]
    return len(starts) > 1 and max(starts) - min(starts[1:]) >= _NARROWEST_GAP


def has_marked_gap(line: CardLine) -> bool:
    return any(right.card and not left.card for left, right in pairwise(line.places))


def column_indexes(rows: Sequence[CardLine], margin: int) -> list[Sequence[int]]:
    """Return the column of each place in each row, or nothing if the rows do not line up.

    In a row without blank gaps the places are counted. In any other they go by their position.
    """
    if not all(0 < len(row.places) <= COLUMN_COUNT for row in rows):
        return []
    # The lowest, since the first may have lost its indent.
    full = next((row.places for row in rows[::-1] if len(row.places) == COLUMN_COUNT), None)
    marked = next((row.places for row in rows if has_marked_gap(row)), None)
    left = places[0].start if (places := full or marked) else margin
    spacing = _spacing(rows)
    are_counted = [
        len(row.places) == COLUMN_COUNT
        or (abs(row.places[0].start - left) <= 1 and not _has_blank_gap(row, spacing))
        for row in rows
    ]
    if not full and not all(are_counted):
        return _on_even_grid(rows, margin, "end") or _on_even_grid(rows, margin, "start")
    ends = [place.end for place in full or ()]
    return [
        range(len(row.places)) if is_counted else _nearest(row, ends)
        for row, is_counted in zip(rows, are_counted, strict=True)
    ]


def _stacked(rows: Sequence[CardLine], indexes: Sequence[Sequence[int]]) -> list[Column]:
    """Stack the cards into columns. Return none if one would hang below a gap or share a place."""
    columns: list[Column] = [()] * COLUMN_COUNT
    for depth, (row, row_indexes) in enumerate(zip(rows, indexes, strict=True)):
        for place, index in zip(row.places, row_indexes, strict=True):
            if place.card:
                if len(columns[index]) != depth:
                    return []
                columns[index] += (place.card,)
    return columns


def _on_even_grid(rows: Sequence[CardLine], margin: int, side: str) -> list[Sequence[int]]:
    """Return the column of each place when no row is full, as happens with an empty column.

    The cards must then line up exactly by `side`, which is "start" or "end".
    """
    edges: list[list[int]] = [[getattr(place, side) for place in row.places] for row in rows]
    origin = min(row[0] for row in edges)
    offsets = [[edge - origin for edge in row] for row in edges]
    widest, step = max(map(max, offsets)), gcd(*(offset for row in offsets for offset in row))
    indent = max(0, min(row.places[0].start for row in rows) - margin)
    for pitch in gcd(step, indent), step:
        if _NARROWEST_GAP <= pitch <= _WIDEST_PITCH:
            spare = COLUMN_COUNT - 1 - widest // pitch
            empty_on_the_left = indent // pitch if spare else 0
            if empty_on_the_left <= spare:
                return [[empty_on_the_left + each // pitch for each in row] for row in offsets]
    return []


def _spaces(places: Sequence[CardPlace]) -> list[int]:
    return [right.start - left.end for left, right in pairwise(places)]


def _spacing(lines: Sequence[CardLine]) -> int:
    return min((space for line in lines for space in _spaces(line.places)), default=0)


def _has_blank_gap(line: CardLine, spacing: int) -> bool:
    return any(space >= spacing + _NARROWEST_GAP for space in _spaces(line.places))


def _nearest(row: CardLine, ends: Sequence[int]) -> Sequence[int]:
    return _between([(left + right) / 2 for left, right in pairwise(ends)], row)


def _between(borders: Sequence[float], row: CardLine) -> Sequence[int]:
    if len(row.places) == COLUMN_COUNT:
        return range(COLUMN_COUNT)
    return [bisect_left(borders, place.end) for place in row.places]
