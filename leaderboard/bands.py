"""Each board's rows, counted in narrow bands of scores.

A rank is then a sum of a few hundred bands plus a part of one, however long the board is.
The writes are SQL because the ORM can neither add in an upsert nor insert from a query.
"""

from collections import Counter
from collections.abc import Iterable

from django.db import connection

from leaderboard.boards import Measure
from leaderboard.models import Band, Standing
from leaderboard.standings import StandingValues

# Where thousands tie, a band holds one score, so that they are never counted one by one.
_WIDTHS = {
    Measure.TIME: 10_000,
    Measure.MOVES: 1,
    Measure.DAILY: 10_000,
    Measure.DAILY_MOVES: 1,
    Measure.MONTH: 30_000,
    Measure.STREAK: 1,
    Measure.WIN_STREAK: 1,
    Measure.FORM: 10_000,
    Measure.RATING: 1,
}
_LOCK_ID = int.from_bytes(b"bands")

_BANDS, _STANDINGS = Band._meta.db_table, Standing._meta.db_table
_ADD = f"""
    INSERT INTO {_BANDS} (board, start, views, size) VALUES (%s, %s, %s, %s)
    ON CONFLICT (board, start, views) DO UPDATE SET size = {_BANDS}.size + excluded.size
"""
_DROP_IF_EMPTY = f"DELETE FROM {_BANDS} WHERE board = %s AND start = %s AND views = %s AND size = 0"
# SQL's remainder takes the sign of the score, where Python's is never negative.
_COUNT = f"""
    INSERT INTO {_BANDS} (board, start, views, size)
    SELECT board, score - (score %% %(width)s + %(width)s) %% %(width)s, views, COUNT(*)
    FROM {_STANDINGS} WHERE board LIKE %(boards)s GROUP BY 1, 2, 3
"""


def start_of(measure: Measure, score: int) -> int:
    return score - score % _WIDTHS[measure]


def adjust(added: Iterable[StandingValues], removed: Iterable[StandingValues]) -> None:
    """Update the bands' sizes for rows that were added and removed.

    Call it in the transaction that changes the rows, once their players are locked.
    """
    net = Counter(map(_band_of, added))
    net.subtract(map(_band_of, removed))
    changes = {band: change for band, change in net.items() if change}
    if not changes:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Players share bands, so two writers could otherwise wait for each other.
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_ID])
        cursor.executemany(_ADD, [(*band, change) for band, change in changes.items()])
        cursor.executemany(_DROP_IF_EMPTY, [band for band, change in changes.items() if change < 0])


def recount() -> None:
    Band.objects.all().delete()
    with connection.cursor() as cursor:
        for measure, width in _WIDTHS.items():
            cursor.execute(_COUNT, {"width": width, "boards": f"{measure}/%"})


def _band_of(row: StandingValues) -> tuple[str, int, int]:
    measure, _, _ = row.board.partition("/")
    return row.board, start_of(Measure(measure), row.score), row.views
