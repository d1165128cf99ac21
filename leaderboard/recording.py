"""Keeping the boards in step with the games.

A player's rows are worked out afresh, never adjusted, so the order of arrival cannot matter.
"""

from collections.abc import Iterable
from functools import reduce
from operator import attrgetter, or_
from typing import Any

from django.db.models import F, Q, QuerySet

from games.freecell.rules import Variant
from games.models import Game, Race
from leaderboard import boards, ledger, scoring, standings
from leaderboard.boards import Measure
from leaderboard.models import DealTally, Standing, View
from server.accounts.models import Player

_CONTENT = attrgetter("board", "views", "score", "tiebreak", "game_id")
_DELETE_AT_ONCE = 500


def hear_game_archived(game: Game, **kwargs: Any) -> None:
    _refresh_deal(game.player, game.deal)
    # Even a game that is not a first sight may show that a later one was not either.
    _refresh_form(game.player)
    if game.day:
        _refresh_days(game.player)
    tally, _ = DealTally.objects.get_or_create(variant=game.variant, deal=game.deal)
    DealTally.objects.filter(pk=tally.pk).update(games=F("games") + 1)


def hear_race_archived(race: Race, **kwargs: Any) -> None:
    for line in ledger.record(race):
        scope = Q(board=boards.of_ratings(line.variant).key)
        _replace(line.player, scope, standings.from_rating(line.player, line))


def hear_player_changed(player: Player, **kwargs: Any) -> None:
    """Rows hold no names, so most changes leave them as they are."""
    row = Standing.objects.filter(player=player).order_by("board").first()
    if not (row and player.is_active and bool(row.views & View.ACCOUNTS) == player.is_account):
        refresh_player(player)


def refresh_player(player: Player, **kwargs: Any) -> None:
    # Read again under lock, since a worker may be adding a game of theirs.
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    results = list(standings.results_of(_games_of(player)))
    rows = [
        row for each in standings.SCORERS for row in standings.from_results(player, results, each)
    ]
    for variant in Variant:
        if latest := ledger.lines_of(player.pk, variant).first():
            rows += standings.from_rating(player, latest)
    _replace(player, Q(), rows)


def _refresh_deal(player: Player, deal: int) -> None:
    measures = (Measure.TIME, Measure.MOVES)
    keys = [boards.of_deal(variant, deal, by).key for variant in Variant for by in measures]
    _refresh(player, Q(board__in=keys), _games_of(player).filter(deal=deal), scoring.on_deals)


def _refresh_days(player: Player) -> None:
    measures = (Measure.DAILY, Measure.MONTH, Measure.STREAK)
    scope = reduce(or_, (Q(board__startswith=f"{measure}/") for measure in measures))
    _refresh(player, scope, _games_of(player).filter(day__isnull=False), scoring.on_days)


def _refresh_form(player: Player) -> None:
    first_sights = _games_of(player).filter(first_sight=True)
    latest = Q()
    for variant in Variant:
        # The last ten of all are among the last ten fair ones and the last ten flagged ones.
        for flagged in False, True:
            games = first_sights.filter(variant=variant, flagged=flagged).reverse()
            latest |= Q(pk__in=games.values("pk")[: scoring.FORM_GAMES])
    keys = [boards.of_form(variant).key for variant in Variant]
    _refresh(player, Q(board__in=keys), first_sights.filter(latest), scoring.on_form)


def _games_of(player: Player) -> QuerySet[Game]:
    return standings.rankable_games().filter(player=player).order_by("started_at", "id")


def _refresh(player: Player, scope: Q, games: QuerySet[Game], scorer: standings.Scorer) -> None:
    results = list(standings.results_of(games))
    _replace(player, scope, standings.from_results(player, results, scorer))


def _replace(player: Player, scope: Q, rows: Iterable[Standing]) -> None:
    """Only what differs is written."""
    wanted = {_CONTENT(row): row for row in rows}
    stored = Standing.objects.filter(scope, player=player)
    stale = [row.pk for row in stored if wanted.pop(_CONTENT(row), None) is None]
    for start in range(0, len(stale), _DELETE_AT_ONCE):
        Standing.objects.filter(pk__in=stale[start : start + _DELETE_AT_ONCE]).delete()
    Standing.objects.bulk_create(wanted.values())
