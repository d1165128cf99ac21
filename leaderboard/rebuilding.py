"""Working every board out afresh, in one pass over the games and one over the ledger."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Count, Model

from games.models import Game
from leaderboard import ledger, standings
from leaderboard.models import DealTally, RatingChange, Standing
from server.accounts.models import Player

BATCH_SIZE = 2000

Row = TypeVar("Row", bound=Model)


@transaction.atomic
def rebuild() -> int:
    """Readers see the old boards until it is done. Returns how many rows they now have."""
    _hold_off_workers()
    ledger.replay()
    players = {player.pk: player for player in Player.objects.only("username", "is_active")}
    _replace_all(Standing, chain(_from_games(players), _from_ledger(players)))
    # A game is counted when its history arrives.
    counted = Game.objects.filter(history__isnull=False).values("variant", "deal")
    tallies = counted.annotate(games=Count("pk")).iterator()
    _replace_all(DealTally, (DealTally(**tally) for tally in tallies))
    return Standing.objects.count()


def _hold_off_workers() -> None:
    """SQLite has only one writer in any case."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Player._meta.db_table} IN EXCLUSIVE MODE")


def _from_games(players: dict[str, Player]) -> Iterator[Standing]:
    games = standings.rankable_games().order_by("player", "started_at", "id")
    for player_id, group in groupby(standings.results_of(games), attrgetter("player")):
        results = list(group)
        for scorer in standings.SCORERS:
            yield from standings.from_results(players[player_id], results, scorer)


def _from_ledger(players: dict[str, Player]) -> Iterator[Standing]:
    lines = RatingChange.objects.order_by("player", "variant", "-entry").iterator()
    for (player_id, _), newest_first in groupby(lines, attrgetter("player_id", "variant")):
        yield from standings.from_rating(players[player_id], next(newest_first))


def _replace_all(model: type[Row], rows: Iterable[Row]) -> None:
    model._default_manager.all().delete()
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_SIZE)):
        model._default_manager.bulk_create(batch)
