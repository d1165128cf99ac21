"""Who has raced whom."""

from collections import Counter
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from games.models import Game
from server.accounts.models import Player


class Record(NamedTuple):
    rival: Player
    wins: int
    losses: int
    ties: int


def head_to_head(player_id: str, limit: int, viewer_id: str | None = None) -> list[Record]:
    """Return the player's record against the viewer and those whom they have met most often."""
    # Handicapped games do not count, or a host could win by making a rival start ten minutes late.
    own = Game.objects.filter(
        player=player_id, race=OuterRef("race"), handicapped=False, voided=False
    )
    meetings = opposing_games(player_id).filter(voided=False)
    if viewer_id != player_id:
        own = own.filter(unlisted=False)
        meetings = meetings.exclude(player__in=Player.objects.unlisted().exclude(pk=viewer_id))
    meetings = meetings.annotate(own_place=Subquery(own.values("place")[:1]))
    met, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
    for rival_id, place, own_place in meetings.values_list("player", "place", "own_place"):
        if place and own_place:
            met[rival_id] += 1
            ahead[rival_id] += own_place < place
            behind[rival_id] += own_place > place
    chosen = sorted(met, key=lambda rival: (rival != viewer_id, -met[rival], rival))[:limit]
    rivals = Player.objects.in_bulk(chosen)
    return [
        Record(rivals[each], ahead[each], behind[each], met[each] - ahead[each] - behind[each])
        for each in chosen
    ]


def opposing_games(player_id: str) -> QuerySet[Game]:
    """Return the games of the player's opponents, apart from bots and those under made-up names.

    Their race, player and place can be read from indexes alone.
    """
    races = Game.objects.filter(player=player_id, incognito=False).values("race")
    return Game.objects.by_people().filter(race__in=races).exclude(player=player_id)
