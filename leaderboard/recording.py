"""Keeping the boards in step with the games."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.archive.formats import to_milliseconds
from games.freecell.board import CELL_COUNT
from games.live.race import GameStatus
from games.models import Game
from leaderboard import boards
from leaderboard.models import Standing
from server.accounts.models import Player

BATCH_SIZE = 2000


def hear_game_archived(game: Game, **kwargs: Any) -> None:
    """Work the player's rows out afresh, so that the order of arrival cannot matter."""
    # Two workers may each hold a game of this player's. The second must see the first one's.
    Player.objects.select_for_update(no_key=True).get(pk=game.player_id)
    wins = _ranked_wins().filter(player=game.player_id, deal=game.deal)
    Standing.objects.bulk_create(
        _standings(wins),
        update_conflicts=True,
        unique_fields=["board", "player"],
        update_fields=["score", "tiebreak", "game"],
    )


@transaction.atomic
def rebuild() -> int:
    Standing.objects.all().delete()
    standings = _standings(_ranked_wins().iterator(BATCH_SIZE))
    while batch := list(islice(standings, BATCH_SIZE)):
        Standing.objects.bulk_create(batch)
    return Standing.objects.count()


def _ranked_wins() -> QuerySet[Game]:
    """Each player's games on each deal, best first."""
    wins = Game.objects.filter(status=GameStatus.WON, cells=CELL_COUNT, delay_ms=0)
    in_order = wins.order_by("player", "deal", "variant", "time_ms", "ended_at", "id")
    return in_order.defer("board", "history")


def _standings(wins: Iterable[Game]) -> Iterator[Standing]:
    for _, games in groupby(wins, lambda game: (game.player_id, game.deal, game.variant)):
        best = next(games)
        assert best.time_ms is not None, "a constraint gives every win a time"
        yield Standing(
            board=boards.fastest(best.variant, best.deal),
            player_id=best.player_id,
            score=best.time_ms,
            tiebreak=to_milliseconds(best.ended_at),
            game=best,
        )
