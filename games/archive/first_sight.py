"""First sight: the server chose the deal, and the player has no earlier game on it."""

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game


def revoke_where_seen_before(games: QuerySet[Game]) -> None:
    """An earlier game may turn up late: it ended later, or was played as a guest.

    A daily attempt that a merge has set aside takes nothing from the one that counts.
    """
    earlier = Game.objects.filter(
        player=OuterRef("player"), deal=OuterRef("deal"), started_at__lt=OuterRef("started_at")
    ).exclude(race__superseded=True)
    games.filter(Exists(earlier), first_sight=True).update(first_sight=False)
