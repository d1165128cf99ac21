"""Working every board out afresh, in one pass over the games and one over the ledger."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import attrgetter

from django.db import connection, transaction
from django.db.models import Count

from games.models import Game
from leaderboard import bands, bulk, ledger, standings
from leaderboard.models import Curve, DealTally, RatingChange, Standing
from leaderboard.scoring import GameResult
from leaderboard.standings import StandingValues
from server.accounts.models import Player

SQLITE_CACHE_KB = 500_000
_PLAYER_FIELDS = ("username", "is_active", "is_bot", "is_unlisted")


@transaction.atomic
def rebuild() -> int:
    """Recompute every board, and return how many rows they have.

    Readers see the old boards until it is done.
    """
    _prepare_database()
    ledger.recompute()
    players = {player.pk: player for player in Player.objects.only(*_PLAYER_FIELDS)}
    # Each is worked out again when it is next shown.
    Curve.objects.all().delete()
    Standing.objects.all().delete()
    bulk.insert(
        Standing, StandingValues._fields, chain(_from_games(players), _from_ledger(players))
    )
    bands.recount()
    # A game is counted when its history arrives.
    games = Game.objects.by_people().filter(standings.TALLIED, history__isnull=False, timed=True)
    counted = games.values_list("variant", "deal")
    DealTally.objects.all().delete()
    bulk.insert(DealTally, ["variant", "deal", "games"], counted.annotate(Count("pk")).iterator())
    return Standing.objects.count()


def _prepare_database() -> None:
    bulk.hold_off_workers()
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            # The indexes are written all over, and the usual 2 MB would spill at every row.
            cursor.execute(f"PRAGMA cache_size = -{SQLITE_CACHE_KB}")


def _from_games(players: dict[str, Player]) -> Iterator[StandingValues]:
    left_open = standings.open_games()
    ranked = standings.RESULTS.exclude(player__in=Player.objects.bots().exclude(bot_pace=""))
    games = ranked.order_by("player", "started_at", "id").iterator()
    for player_id, group in groupby(map(GameResult._make, games), attrgetter("player")):
        results = list(group)
        for scorer in standings.all_scorers(left_open[player_id]):
            yield from standings.from_results(players[player_id], results, scorer)


def _from_ledger(players: dict[str, Player]) -> Iterator[StandingValues]:
    lines = RatingChange.objects.order_by("player", "variant", "-entry").iterator()
    for (player_id, _), newest_first in groupby(lines, attrgetter("player_id", "variant")):
        yield from standings.from_rating(players[player_id], next(newest_first))
