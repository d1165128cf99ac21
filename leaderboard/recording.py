"""Keeping the boards in step with the games.

A player's rows are worked out afresh, never adjusted, so the order of arrival cannot matter.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import F, Q, QuerySet

from games.freecell.rules import Variant
from games.models import Game, Race
from leaderboard import bands, boards, ledger, scoring, standings
from leaderboard.boards import Measure
from leaderboard.models import DealTally, Standing, View
from leaderboard.scoring import Result
from leaderboard.standings import Entry
from server.accounts.models import Player

_DELETE_AT_ONCE = 500


def hear_game_archived(game: Game, **kwargs: Any) -> None:
    if game.player.is_bot:
        return
    # In no order, or SQLite would go through all the player's games by time.
    on_deal = list(standings.results_of(_games_of(game.player).filter(deal=game.deal).order_by()))
    _refresh_deal(game.player, game.deal, on_deal)
    # Even a game that is not a first sight may show that a later one, in any variant, was not.
    for variant in {result.variant for result in on_deal}:
        _refresh_form(game.player, variant)
    if game.day:
        _refresh_days(game.player)
    if not game.handicapped:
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


def _refresh_deal(player: Player, deal: int, results: list[Result]) -> None:
    measures = (Measure.TIME, Measure.MOVES)
    keys = [boards.of_deal(variant, deal, by).key for variant in Variant for by in measures]
    _replace(player, Q(board__in=keys), standings.from_results(player, results, scoring.on_deals))


def _refresh_days(player: Player) -> None:
    measures = (Measure.DAILY, Measure.MONTH, Measure.STREAK)
    scope = reduce(or_, (Q(board__startswith=f"{measure}/") for measure in measures))
    results = list(standings.results_of(_games_of(player).filter(day__isnull=False)))
    _replace(player, scope, standings.from_results(player, results, scoring.on_days))


def _refresh_form(player: Player, variant: str) -> None:
    counted = _games_of(player).filter(first_sight=True, difficulty_chosen=False, variant=variant)
    newest_first = counted.reverse()
    latest = list(standings.results_of(newest_first[: scoring.FORM_GAMES]))
    if any(result.flagged for result in latest):
        # The fair view reaches further back.
        fair = standings.results_of(newest_first.filter(flagged=False)[: scoring.FORM_GAMES])
        latest += [result for result in fair if result not in latest]
    rows = standings.from_results(player, latest[::-1], scoring.on_form)
    _replace(player, Q(board=boards.of_form(variant).key), rows)


def _games_of(player: Player) -> QuerySet[Game]:
    return standings.rankable_games().filter(player=player).order_by("started_at", "id")


def _replace(player: Player, scope: Q, rows: Iterable[Entry]) -> None:
    """Only what differs is written."""
    found = Standing.objects.filter(scope, player=player).values_list("pk", *Entry._fields)
    stored = {Entry(*content): pk for pk, *content in found}
    wanted = set(rows)
    added, removed = wanted - stored.keys(), stored.keys() - wanted
    stale = [stored[entry] for entry in removed]
    for start in range(0, len(stale), _DELETE_AT_ONCE):
        Standing.objects.filter(pk__in=stale[start : start + _DELETE_AT_ONCE]).delete()
    Standing.objects.bulk_create(Standing(**entry._asdict()) for entry in added)
    bands.adjust(added, removed)
