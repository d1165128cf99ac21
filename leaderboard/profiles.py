"""One player's record."""

from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Case, Max, QuerySet, Value, When

from games import solo
from games.deals import days
from games.freecell.rules import Variant
from games.models import FAIR_FREECELL_WINS, UNSEALED, Game
from games.problems import Problem, ProblemError
from games.race.seats import GameStatus
from leaderboard import dailies, ledger, rivals
from leaderboard.friends import friends_of
from leaderboard.models import RatingChange
from server.accounts.ids import is_id
from server.accounts.models import Player

CHART_POINTS = 100
GAMES_A_PAGE = 25
RIVALS_SHOWN = 8

# What a profile says of a game. The rest of its row, and of its race's, is costly to read.
_SUMMARY_FIELDS = (
    *("race__kind", "player", "variant", "deal", "day", "cells", "delay_ms", "sealed_until"),
    *("status", "time_ms", "moves", "home", "progress", "place", "started_at", "ended_at"),
    *("timed", "first_sight", "flagged", "voided", "assisted", "handicapped", "unlisted"),
)


class Profile(NamedTuple):
    player: Player
    games: int
    wins: int
    win_streaks: dailies.Streaks
    daily_streaks: dailies.Streaks
    # FreeCell only, since variants never mix.
    bests: dict[str, Game]
    # The latest in each variant.
    ratings: list[RatingChange]
    records: list[rivals.Record]


class DatedRating(NamedTuple):
    moment: datetime
    rating: int


def find_player(player_id: str) -> Player:
    """Return the active player with this id, or the account that such a guest was merged into."""
    found = Player.objects.filter(pk=player_id).first() if is_id(player_id) else None
    player = found and (found.merged_into or found)
    if not player or not player.is_active:
        raise ProblemError(Problem.NO_SUCH_PLAYER)
    return player


def find_profile(player_id: str, viewer: Player | None) -> Player:
    """As `find_player`, but an unlisted player is only for their friends and for moderators."""
    player = find_player(player_id)
    if player.is_unlisted and not (
        viewer and (viewer.may_moderate or viewer.pk in friends_of(player.pk))
    ):
        raise ProblemError(Problem.PROFILE_UNLISTED)
    return player


def profile_of(player: Player, viewer_id: str | None) -> Profile:
    """Gather a player's profile.

    Each figure is read from an index, since a keen player has many thousands of games.
    """
    outcomes = outcomes_of(player, viewer_id)
    wins = shown_games(player, viewer_id).filter(FAIR_FREECELL_WINS)
    return Profile(
        player,
        games=len(outcomes),
        wins=outcomes.count(GameStatus.WON),
        win_streaks=win_streaks(outcomes),
        daily_streaks=dailies.streaks_of(dailies.days_won(player.pk), days.today()),
        bests=_bests(wins),
        ratings=_latest_ratings(player),
        records=rivals.head_to_head(player.pk, RIVALS_SHOWN, viewer_id),
    )


def outcomes_of(player: Player, viewer_id: str | None) -> list[str]:
    """Return how each of the player's games ended, oldest first.

    One that went on without the server after its time was up counts once, by how that ended.
    A voided win counts as given up.
    """
    games = shown_games(player, viewer_id).order_by("started_at", "id")
    if continued := solo.continued_games(player):
        games = games.exclude(pk__in=continued, status=GameStatus.TIMED_OUT)
    outcome = Case(When(voided=True, then=Value(GameStatus.RESIGNED)), default="status")
    return [*games.values_list(outcome, flat=True)]


def win_streaks(outcomes: list[str]) -> dailies.Streaks:
    runs = [len([*run]) * (status == GameStatus.WON) for status, run in groupby(outcomes)] or [0]
    return dailies.Streaks(runs[-1], max(runs))


def games_of(player: Player, viewer_id: str | None) -> QuerySet[Game]:
    """Return the player's games, newest first. Ask `secret_days_for` before showing a deal."""
    # Someone who starts later may be yet to see the deal. Games get places when a race finishes.
    unfinished = player.games.filter(place=None, handicapped=True).values("race")
    games = shown_games(player, viewer_id).exclude(race__in=unfinished)
    return _summaries(games).order_by("-started_at", "-id")


def page_of(games: QuerySet[Game], number: str | None) -> "Page[Game]":
    """Return a numbered page of `games_of`. Those before it are skipped in an index alone."""
    page = Paginator(games, GAMES_A_PAGE).get_page(number)
    ids = games.values("pk")[(page.number - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]
    page.object_list = _summaries(Game.objects.filter(pk__in=ids)).order_by("-started_at", "-id")
    return page


def shown_games(player: Player, viewer_id: str | None) -> QuerySet[Game]:
    """Leave out an open tournament's games, and for anyone but the player, unlisted ones too."""
    games = player.games.filter(UNSEALED)
    return games if viewer_id == player.pk else games.filter(unlisted=False)


def rating_history(latest: RatingChange) -> list[DatedRating]:
    """Return a player's ratings in a variant, from before the first charted race to this one."""
    lines = ledger.lines_of(latest.player_id, latest.variant).filter(entry__lte=latest.entry_id)
    rows = [*lines.values_list("game__ended_at", "mu_before", "mu")[:CHART_POINTS]][::-1]
    return [
        *(DatedRating(moment, round(mu_before)) for moment, mu_before, _ in rows[:1]),
        *(DatedRating(moment, round(mu)) for moment, _, mu in rows),
    ]


def _latest_ratings(player: Player) -> list[RatingChange]:
    lines = RatingChange.objects.filter(player=player)
    last_entries = lines.values("variant").annotate(last=Max("entry")).values("last")
    latest = {line.variant: line for line in lines.filter(entry__in=last_entries)}
    return [latest[variant] for variant in Variant if variant in latest]


def _summaries(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.select_related("race").only(*_SUMMARY_FIELDS)


def _bests(wins: QuerySet[Game]) -> dict[str, Game]:
    wins = _summaries(wins)
    bests = {
        "fastest": wins.order_by("time_ms", "started_at"),
        "first_sight": wins.filter(first_sight=True).order_by("time_ms", "started_at"),
        "fewest_moves": wins.filter(autoplay=True).order_by("moves", "time_ms", "started_at"),
    }
    return {name: game for name, games in bests.items() if (game := games.first())}
