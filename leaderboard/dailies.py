"""Where a player stands in the daily challenge."""

from bisect import bisect_right
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from games.freecell.rules import Variant
from games.models import KEEPS_STREAK, Game
from games.race.calendar import ONE_DAY
from leaderboard.boards import of_day
from leaderboard.ranking import Ranking, Row
from leaderboard.scoring import streaks
from server.accounts.ids import is_id

# With fewer results, a percentile says more than is known.
STATISTICS_FROM = 20
# Each is also the edge of a band, so the bars cost no queries of their own.
_BAR_EDGES_MS = [1000 * s for s in (0, 60, 90, 120, 180, 240, 300, 420, 600, 900, 2 * 86_400)]


class Streaks(NamedTuple):
    current: int
    longest: int


class Bar(NamedTuple):
    from_ms: int
    results: int
    is_yours: bool


class DailyPlacing(NamedTuple):
    row: Row
    results: int
    # The share of the others who were slower.
    percentile: int | None
    histogram: list[Bar]


class SharedWin(NamedTuple):
    game: Game
    day: date
    rank: int | None
    # The days in a row that the player had won, up to and including this one.
    streak: int


def find_shared_win(game_id: str) -> SharedWin | None:
    """Return the win that a shared link names, if it is a counted attempt and not flagged."""
    attempts = Game.objects.filter(race__daily_attempt__isnull=False)
    wins = attempts.filter(
        time_ms__isnull=False, flagged=False, player__is_active=True
    ).select_related("player")
    game = wins.defer("board", "history").filter(pk=game_id).first() if is_id(game_id) else None
    if game is None or game.day is None:
        return None
    row = Ranking(of_day(game.day)).page(size=1, viewer_id=game.player_id).row_of(game.player_id)
    won = {day for day in days_won(game.player_id) if day <= game.day}
    return SharedWin(game, game.day, row.rank if row else None, streaks_of(won, game.day).current)


def days_won(player_id: str | None) -> set[date]:
    """Return the days that count towards the player's streak.

    Any timed win on a daily that was created on its own day counts, practice too.
    """
    if player_id is None:
        return set()
    dailies = Game.objects.filter(player=player_id, day__isnull=False, variant=Variant.FREECELL)
    wins = dailies.filter(KEEPS_STREAK)
    return set(wins.values_list("day", flat=True))  # type: ignore[arg-type]


def streaks_of(won: set[date], today: date) -> Streaks:
    found = streaks(won)
    is_alive = found and found[-1].last_day >= today - ONE_DAY
    longest = max((streak.days for streak in found), default=0)
    return Streaks(found[-1].days if is_alive else 0, longest)


def placing_of(row: Row, ranking: Ranking) -> DailyPlacing:
    time_ms = row.standing.score
    own_bar = bisect_right(_BAR_EDGES_MS, time_ms) - 1
    bars = [
        Bar(start, ranking.count_below(end) - ranking.count_below(start), index == own_bar)
        for index, (start, end) in enumerate(pairwise(_BAR_EDGES_MS))
    ]
    results = sum(bar.results for bar in bars)
    if results < STATISTICS_FROM:
        return DailyPlacing(row, results, None, [])
    slower = results - ranking.count_below(time_ms + 1)
    return DailyPlacing(row, results, 100 * slower // (results - 1), bars)
