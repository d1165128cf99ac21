"""Proven deals that nobody has been given yet: a set in Redis for each variant and band."""

import secrets
from collections.abc import Sequence
from datetime import date
from typing import cast

from games.deals.proofs import is_proven_with_fewer_cells
from games.freecell.board import CELL_COUNT
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import draw_winnable
from games.outages import REDIS_OUTAGE
from games.solver.difficulty import BANDS, Difficulty
from games.store import keys
from games.store.connections import client

ALL_BANDS = range(BANDS)
# Any deal will do for most draws, so those leave the last of a band to whoever asks for it.
RESERVE = 1
# Four deals in five can be won with two cells, but fewer of the hard ones.
MOST_TRIES = 5
KEEP_S = 30 * 24 * 60 * 60
KEEP_FOR_A_DAY_S = 3 * 24 * 60 * 60


def draw(variant: Variant, difficulty: Difficulty | None = None, cells: int = CELL_COUNT) -> int:
    """Take a proven deal. If the pool has none, it is from the fixed lists, of any difficulty."""
    bands, leaving = (difficulty.bands, 0) if difficulty else (ALL_BANDS, RESERVE)
    for _ in range(MOST_TRIES):
        if (number := _take(variant, bands, leaving)) is None:
            break
        if cells == CELL_COUNT or is_proven_with_fewer_cells(number, Rules(variant, cells)):
            return number
    return draw_winnable(variant, cells)


def draw_daily(day: date) -> int:
    set_aside = cast(str | None, client().get(keys.pool_for_day(day)))
    return int(set_aside or _take(Variant.FREECELL, bands_of(day)) or draw(Variant.FREECELL))


def set_aside_for(day: date) -> None:
    """Reserve a deal for a day, so that it gets its difficulty however many others are drawn."""
    key = keys.pool_for_day(day)
    if not client().exists(key) and (number := _take(Variant.FREECELL, bands_of(day))):
        client().set(key, number, nx=True, ex=KEEP_FOR_A_DAY_S)


def bands_of(day: date) -> range:
    """A day's bands: the easiest seventh on Monday, rising to the hardest on Sunday."""
    width = BANDS // 7
    return ALL_BANDS[day.weekday() * width :][:width]


def stock(variant: Variant, bands: Sequence[int] = ALL_BANDS) -> dict[int, int]:
    pipeline = client().pipeline(transaction=False)
    for band in bands:
        pipeline.scard(keys.pool(variant, band))
    return dict(zip(bands, pipeline.execute(), strict=True))


def add(variant: Variant, band: int, deal: int) -> None:
    pipeline = client().pipeline(transaction=False)
    pipeline.sadd(keys.pool(variant, band), deal)
    pipeline.expire(keys.pool(variant, band), KEEP_S)
    pipeline.execute()


def _take(variant: Variant, bands: Sequence[int], leaving: int = 0) -> int | None:
    try:
        stocked = [band for band, size in stock(variant, bands).items() if size > leaving]
        while stocked:
            band = stocked.pop(secrets.randbelow(len(stocked)))
            # Another process may have emptied it meanwhile.
            if deal := cast(str | None, client().spop(keys.pool(variant, band))):
                return int(deal)
    except REDIS_OUTAGE:
        pass  # The home page deals practice games even then.
    return None
