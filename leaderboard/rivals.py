"""Who has raced whom."""

from collections import Counter
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from games.models import Game
from server.accounts.models import Player

# Well under SQLite's limit on a query's parameters.
MAX_FRIENDS = 5000


class Record(NamedTuple):
    rival: Player
    wins: int
    losses: int
    ties: int


def friends_of(player_id: str | None) -> set[str]:
    """Return the ids of the player and of those they have raced.

    It is a set because PostgreSQL might run a subquery again for each row of a board.
    """
    if player_id is None:
        return set()
    others = _opposing_games(player_id).values_list("player", flat=True).distinct()
    return {player_id, *others[:MAX_FRIENDS]}


def head_to_head(player_id: str, limit: int, first: str | None = None) -> list[Record]:
    """Return the player's record against `first` and those whom they have met most often."""
    # Handicapped games do not count, or a host could win by making a rival start ten minutes late.
    own = Game.objects.filter(player=player_id, race=OuterRef("race"), handicapped=False)
    meetings = _opposing_games(player_id).annotate(own_place=Subquery(own.values("place")[:1]))
    met, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
    for rival_id, place, own_place in meetings.values_list("player", "place", "own_place"):
        if place and own_place:
            met[rival_id] += 1
            ahead[rival_id] += own_place < place
            behind[rival_id] += own_place > place
    chosen = sorted(met, key=lambda rival: (rival != first, -met[rival], rival))[:limit]
    rivals = Player.objects.in_bulk(chosen)
    return [
        Record(rivals[each], ahead[each], behind[each], met[each] - ahead[each] - behind[each])
        for each in chosen
    ]


def _opposing_games(player_id: str) -> QuerySet[Game]:
    """Return the games of the player's opponents, bots apart.

    Their race, player and place can be read from indexes alone.
    """
    races = Game.objects.filter(player=player_id).values("race")
    return Game.objects.by_people().filter(race__in=races).exclude(player=player_id)
