"""Turning a player's games and rating into their rows, in every view."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeAlias

from django.db.models import Q
from django.utils import timezone

from games.models import UNSEALED, Game, Race
from games.race.calendar import to_datetime
from games.race.kinds import Kind
from games.store import race_store
from leaderboard import boards, scoring
from leaderboard.models import RatingChange, View
from leaderboard.scoring import BoardScore, GameResult, OpenGame
from server.accounts.models import Player

Scorer: TypeAlias = Callable[[Sequence[GameResult]], Iterable[BoardScore]]

# A handicapped game is another game.
RANKABLE = UNSEALED & Q(handicapped=False)
FAIR = RANKABLE & Q(flagged=False, assisted=False, timed=True)
# The games that are counted on their deal's page, and from which the boards are made.
TALLIED = RANKABLE & Q(unlisted=False)
ALONE = Q(race__kind__in=[Kind.SOLO, Kind.DAILY])
# Rows for `GameResult`, bots' among them, in the order that the games began. Only ever filter it:
# it is made once because making it takes longer than running it.
RESULTS = (
    Game.objects.filter(TALLIED, voided=False)
    .annotate(is_counted_daily=Q(race__daily_attempt__isnull=False), is_alone=ALONE)
    .order_by("started_at", "id")
    .values_list(*GameResult._fields)
)

_COUNTS_IN: dict[View, Callable[[GameResult], bool]] = {
    View.FAIR: lambda result: result.is_fair,
    View.ALL: lambda result: True,
    View.FAIR_AT_FIRST_SIGHT: lambda result: result.first_sight and result.is_fair,
    View.ALL_AT_FIRST_SIGHT: lambda result: result.first_sight,
}


class StandingValues(NamedTuple):
    """A Standing's fields as a plain tuple, which is cheap to make and to compare."""

    board: str
    player_id: str
    views: int
    score: int
    tiebreak: int
    game_id: str


def all_scorers(left_open: Sequence[OpenGame]) -> list[Scorer]:
    on_win_streaks = partial(scoring.on_win_streaks, left_open=left_open)
    return [scoring.on_deals, scoring.on_days, scoring.on_streaks, scoring.on_form, on_win_streaks]


def open_games(**filters: object) -> dict[str, list[OpenGame]]:
    """Return, by player, the games alone on unseen deals that have begun and are not archived.

    One that Redis has lost is held against nobody.
    """
    longest = timedelta(seconds=Kind.SOLO.policy.time_limit_s, hours=1)
    races = Race.objects.filter(
        Q(kind=Kind.SOLO, day=None) | Q(kind=Kind.DAILY),
        finished_at=None,
        typed_by=None,
        created_at__gt=timezone.now() - longest,
        games=None,
        **filters,
    )
    found = defaultdict(list)
    for race in race_store.load_many([*races.values_list("code", flat=True)]):
        if race.options.difficulty is None:
            found[race.host].append(
                OpenGame(race.options.variant, to_datetime(race.starts_at or 0))
            )
    return found


def from_results(
    player: Player, results: Sequence[GameResult], scorer: Scorer
) -> list[StandingValues]:
    """Score the player's games in each view, with one row for the views that agree."""
    # Views often hold the same games, which are then scored only once.
    selections: dict[tuple[GameResult, ...], int] = defaultdict(int)
    for view, counts in _COUNTS_IN.items():
        if scorer is scoring.on_deals or view in (View.FAIR, View.ALL):
            # A streak counts days and not speed, so it is the same in every view and on every page.
            counted = results if scorer is scoring.on_streaks else filter(counts, results)
            selections[tuple(counted)] |= view.value
    views: dict[BoardScore, int] = defaultdict(int)
    for selection, its_views in selections.items():
        for scored in scorer(selection):
            views[scored] |= its_views
    return _rows(player, views)


def from_rating(player: Player, latest: RatingChange) -> list[StandingValues]:
    skill = latest.skill
    board = boards.of_ratings(latest.variant)
    scored = BoardScore(board, -skill.rating, int(skill.is_provisional), latest.game_id)
    return _rows(player, {scored: int(View.FAIR | View.ALL)})


def facts_of(player: Player) -> int:
    """Return the part of a row's `views` that follows from its player."""
    return (
        View.ACCOUNTS * player.is_account
        | View.BOTS * player.is_bot
        | View.UNLISTED * player.is_unlisted
    )


def _rows(player: Player, views_by_score: dict[BoardScore, int]) -> list[StandingValues]:
    """Turn scores into the player's rows. Only an active player gets any."""
    facts = facts_of(player)
    return [
        StandingValues(
            scored.board.key,
            player.pk,
            views | facts,
            scored.score,
            scored.tiebreak,
            scored.game_id,
        )
        for scored, views in views_by_score.items()
        if player.is_active
    ]
