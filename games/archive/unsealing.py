"""Opening the games whose seal has ended, so that they enter the lists and the boards.

Their replays open by the clock alone, and do not wait for this.
"""

import logging
from datetime import datetime

from django.db import transaction

from games import events
from games.archive.writing import revoke_where_seen_before
from games.models import Game
from games.outages import OUTAGE
from server.accounts.models import Player

logger = logging.getLogger(__name__)

BATCH_SIZE = 100


def unseal_games(now: datetime) -> int:
    """Open one batch of the games that are due, and return its size."""
    due = Game.objects.filter(sealed_until__lte=now).values_list("pk", "player")
    # In no fixed order, so that games which keep failing cannot fill every batch.
    batch = [*due.order_by("?")[:BATCH_SIZE]]
    for game_id, player_id in batch:
        try:
            _unseal(game_id, player_id)
        except OUTAGE:
            raise
        except Exception:
            logger.exception("Game %s could not be unsealed", game_id)
    return len(batch)


@transaction.atomic
def _unseal(game_id: str, player_id: str) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    # Another worker may have opened it, or a merge have given it to another player.
    if not player.games.filter(pk=game_id, sealed_until__isnull=False).update(sealed_until=None):
        return
    game = player.games.get(pk=game_id)
    on_deal = player.games.filter(deal=game.deal)
    if on_deal.exclude(pk=game_id).exists():
        revoke_where_seen_before(on_deal)
        game.refresh_from_db(fields=["first_sight"])
        events.games_changed.send(Game, player=player)
    # A game that lacks its history is yet to be announced, and will then be an ordinary one.
    if game.history is not None:
        events.game_unsealed.send(Game, game=game)
