"""How a player's wins have changed over time, for the charts on their profile."""

from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet

from games.archive.formats import read_history
from games.models import FAIR_FREECELL_WINS, Game
from leaderboard.models import Thinking

# A chart has all of a player's latest wins, and an even sample of those before.
LATEST_WINS = 100
MOST_SAMPLED = 100
# A longer wait between two actions is thought. A shorter one is the hand at work.
THINKING_FROM_MS = 3000
_HISTORIES_AT_ONCE = 20


class Win(NamedTuple):
    began_at: datetime
    time_ms: int
    moves: int
    # None unless the solver has looked at the deal.
    par: int | None
    thinking_ms: int


def charted_wins(games: QuerySet[Game]) -> list[Win]:
    """Return fair FreeCell wins from a player's first to their latest, oldest first."""
    wins = games.filter(FAIR_FREECELL_WINS).order_by("started_at", "id")
    ids = [*wins.values_list("pk", flat=True)]
    earlier, latest = ids[:-LATEST_WINS], ids[-LATEST_WINS:]
    if len(earlier) > MOST_SAMPLED:
        # The step is a power of two, so that one more win seldom changes the sample.
        earlier = earlier[:: 1 << (len(earlier) // MOST_SAMPLED).bit_length()]
    charted = Game.objects.filter(pk__in=earlier + latest).order_by("started_at", "id")
    fields = "pk", "thinking__total_ms", "started_at", "time_ms", "moves", "race__par"
    rows = [*charted.values_list(*fields)]
    measured = _measure_thinking([pk for pk, thinking_ms, *_ in rows if thinking_ms is None])
    return [
        Win(began_at, time_ms or 0, moves, par, measured.get(pk, thinking_ms))
        for pk, thinking_ms, began_at, time_ms, moves, par in rows
        if thinking_ms is not None or pk in measured
    ]


def _measure_thinking(game_ids: list[str]) -> dict[str, int]:
    """Add up each game's pauses, and store the sums. One whose history is to come is left out."""
    games = Game.objects.filter(pk__in=game_ids, history__isnull=False)
    totals = {}
    for pk, history in games.values_list("pk", "history").iterator(_HISTORIES_AT_ONCE):
        moments = [0, *(entry.at_ms for entry in read_history(history))]
        waits = (later - earlier for earlier, later in pairwise(moments))
        totals[pk] = sum(wait for wait in waits if wait > THINKING_FROM_MS)
    rows = [Thinking(game_id=pk, total_ms=total) for pk, total in totals.items()]
    Thinking.objects.bulk_create(rows, ignore_conflicts=True)
    return totals
