"""Whose ghosts a tournament game runs beside."""

from games.models import Game
from games.race.calendar import to_datetime
from games.race.state import RaceState
from games.tournaments.queries import games_at, own_attempt_in


def earlier_games(race: RaceState, viewer_id: str | None, most: int) -> list[Game]:
    """Games at the race's deal that had ended when it began, with their histories.

    They are the best, and others spread evenly through the field, so that someone is near any
    player's pace. Only the race's own player gets any, since they tell who is in a club.
    """
    attempt = own_attempt_in(race, viewer_id)
    if attempt is None:
        return []
    games = games_at(attempt.tournament, attempt.position).filter(
        ended_at__lte=to_datetime(race.created_at),
        flagged=False,
        progress__gt=0,
        history__isnull=False,
    )
    ids = [*games.exclude(race=race.code).values_list("pk", flat=True)]
    chosen = {ids[index * len(ids) // most] for index in range(most)} if ids else set()
    found = Game.objects.select_related("player").in_bulk(chosen)
    return [found[each] for each in ids if each in found]
