"""Who counts as a friend: those whom a player has raced and their clubmates, less any dropped."""

from itertools import chain
from typing import Any

from django.db.models import Q

from games.clubs.queries import clubmates_of
from leaderboard.models import DroppedFriend
from leaderboard.rivals import opposing_games
from server.accounts.models import Player

# Twice this is well under SQLite's limit on a query's parameters.
MAX_FRIENDS = 5000


def friends_of(player_id: str | None) -> set[str]:
    """Return the ids of the player and of their friends.

    It is a set because PostgreSQL might run a subquery again for each row of a board.
    """
    if player_id is None:
        return set()
    raced = opposing_games(player_id).values_list("player", flat=True).distinct()
    # An unlisted player's results are for their own friends only, so their dropping counts too.
    is_dropped = Q(player=player_id) | Q(other=player_id, player__is_unlisted=True)
    dropped = chain(*DroppedFriend.objects.filter(is_dropped).values_list("player", "other"))
    known = {*raced[:MAX_FRIENDS], *clubmates_of(player_id)[:MAX_FRIENDS]}
    return known.difference(dropped) | {player_id}


def drop(player: Player, other_id: str) -> None:
    """Leave someone out of the player's friends. Only an unlisted player leaves theirs too."""
    if other_id in friends_of(player.pk) - {player.pk}:
        DroppedFriend.objects.get_or_create(player=player, other_id=other_id)


def restore(player: Player, other_id: str) -> None:
    DroppedFriend.objects.filter(player=player, other=other_id).delete()


def on_players_merged(guest: Player, account: Player, **kwargs: Any) -> None:
    rows = DroppedFriend.objects.filter(Q(player=guest) | Q(other=guest))
    pairs = {
        tuple(account.pk if each == guest.pk else each for each in pair)
        for pair in rows.values_list("player", "other")
    }
    rows.delete()
    DroppedFriend.objects.bulk_create(
        (DroppedFriend(player_id=one, other_id=other) for one, other in pairs if one != other),
        ignore_conflicts=True,
    )


def on_player_erased(player: Player, **kwargs: Any) -> None:
    DroppedFriend.objects.filter(Q(player=player) | Q(other=player)).delete()
