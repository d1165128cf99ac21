"""One player's record."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Prefetch, Q, QuerySet

from games.daily import days
from games.freecell.rules import Variant
from games.live.seats import GameStatus
from games.models import Game, Race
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


class _Outline(NamedTuple):
    id: str
    status: str
    time_ms: int | None
    moves: int
    autoplay: bool
    first_sight: bool
    is_comparable: bool


def find_player(player_id: str) -> Player:
    """A guest's address leads on to the account that it joined."""
    players = Player.objects.select_related("merged_into")
    found = players.filter(pk=player_id).first() if is_id(player_id) else None
    player = found and (found.merged_into or found)
    if not player or not player.is_active:
        raise ProblemError(Problem.NO_SUCH_PLAYER)
    return player


def profile_of(player: Player, viewer_id: str | None) -> Profile:
    games = _outlines(player)
    wins = [game for game in games if game.time_ms is not None and game.is_comparable]
    ratings = {
        variant.value: list(ledger.lines_of(player.pk, variant)[:CHART_POINTS])
        for variant in Variant
    }
    return Profile(
        player,
        games=len(games),
        wins=sum(game.status == GameStatus.WON for game in games),
        win_streaks=_win_streaks(games),
        daily_streaks=dailies.streaks_of(dailies.days_won(player.pk), days.today()),
        bests=_bests(wins),
        times=[win.time_ms or 0 for win in wins[-CHART_POINTS:]],
        ratings={variant: lines[::-1] for variant, lines in ratings.items() if lines},
        records=rivals.head_to_head(player.pk, RIVALS_SHOWN, first=viewer_id),
    )


def games_of(player: Player) -> QuerySet[Game]:
    """Newest first. Ask `secret_days_for` before showing a deal's number."""
    # Someone who starts later may be yet to see the deal. Games get places when a race finishes.
    unfinished = player.games.filter(place=None, handicapped=True).values("race")
    games = player.games.exclude(race__in=unfinished).defer("board", "history")
    games = games.prefetch_related(Prefetch("race", Race.objects.only("kind")))
    return games.order_by("-started_at", "-id")


def _outlines(player: Player) -> list[_Outline]:
    """Oldest first. One pass serves every figure, since a keen player has thousands of games."""
    comparable = standings.FAIR & Q(variant=Variant.FREECELL)
    games = player.games.annotate(is_comparable=comparable).order_by("started_at")
    return [*map(_Outline._make, games.values_list(*_Outline._fields))]


def _bests(wins: list[_Outline]) -> dict[str, Game]:
    by_time = sorted(wins, key=attrgetter("time_ms"))
    with_autoplay = (win for win in by_time if win.autoplay)
    bests = {
        "fastest": next(iter(by_time), None),
        "first_sight": next((win for win in by_time if win.first_sight), None),
        "fewest_moves": min(with_autoplay, key=attrgetter("moves"), default=None),
    }
    ids = {name: win.id for name, win in bests.items() if win}
    games = Game.objects.select_related("race").defer("board", "history").in_bulk(ids.values())
    return {name: games[game_id] for name, game_id in ids.items()}


def _win_streaks(games: list[_Outline]) -> dailies.Streaks:
    stretches = groupby(games, lambda game: game.status == GameStatus.WON)
    runs = [len(list(run)) * won for won, run in stretches] or [0]
    return dailies.Streaks(runs[-1], max(runs))
