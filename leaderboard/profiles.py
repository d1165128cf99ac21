"""One player's record."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, QuerySet

from games.daily import days
from games.daily.secrecy import winners_among
from games.freecell.rules import Variant
from games.models import Game
from games.problems import Problem, ProblemError
from leaderboard import dailies, ledger, rivals, standings
from leaderboard.models import RatingChange
from server.accounts.ids import is_id
from server.accounts.models import Player

CHART_POINTS = 100
RIVALS_SHOWN = 8


class Profile(NamedTuple):
    player: Player
    games: int
    wins: int
    win_streaks: dailies.Streaks
    daily_streaks: dailies.Streaks
    # FreeCell only, like the times, since variants never mix.
    bests: dict[str, Game]
    times: list[int]
    # By variant, oldest first.
    ratings: dict[str, list[RatingChange]]
    records: list[rivals.Record]

    @property
    def current_ratings(self) -> list[RatingChange]:
        return [lines[-1] for lines in self.ratings.values()]


def find_player(player_id: str) -> Player:
    """A guest's address leads on to the account that it joined."""
    players = Player.objects.select_related("merged_into")
    found = players.filter(pk=player_id).first() if is_id(player_id) else None
    player = found and (found.merged_into or found)
    if not player or not player.is_active:
        raise ProblemError(Problem.NO_SUCH_PLAYER)
    return player


def profile_of(player: Player, viewer_id: str | None) -> Profile:
    counts = player.games.aggregate(games=Count("pk"), wins=Count("time_ms"))
    fair = standings.rankable_games().filter(player=player, variant=Variant.FREECELL, flagged=False)
    wins = fair.filter(time_ms__isnull=False).select_related("race").defer("board", "history")
    bests = {
        "fastest": wins.order_by("time_ms").first(),
        "first_sight": wins.filter(first_sight=True).order_by("time_ms").first(),
        "fewest_moves": wins.filter(autoplay=True).order_by("moves", "time_ms").first(),
    }
    times = wins.order_by("-started_at").values_list("time_ms", flat=True)[:CHART_POINTS]
    ratings = {
        variant.value: list(ledger.lines_of(player.pk, variant)[:CHART_POINTS])
        for variant in Variant
    }
    return Profile(
        player,
        **counts,
        win_streaks=_win_streaks(player),
        daily_streaks=dailies.streaks_of(player.pk, days.today()),
        bests={name: game for name, game in bests.items() if game},
        times=[time_ms or 0 for time_ms in times][::-1],
        ratings={variant: lines[::-1] for variant, lines in ratings.items() if lines},
        records=rivals.head_to_head(player.pk, RIVALS_SHOWN, first=viewer_id),
    )


def games_of(player: Player) -> QuerySet[Game]:
    """Newest first. Ask `secret_day_for` before showing a deal's number."""
    games = player.games.select_related("race").defer("board", "history")
    return games.order_by("-started_at", "-id")


def secret_day_for(viewer_id: str | None) -> date | None:
    """Today, unless the viewer has won its daily."""
    today = days.today()
    return None if winners_among({viewer_id}, today.isoformat()) else today


def _win_streaks(player: Player) -> dailies.Streaks:
    times = player.games.order_by("started_at").values_list("time_ms", flat=True)
    runs = [len(list(run)) * won for won, run in groupby(times, lambda ms: ms is not None)] or [0]
    return dailies.Streaks(runs[-1], max(runs))
