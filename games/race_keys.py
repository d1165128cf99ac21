"""A caller may name the race that they ask for, so that a repeated request makes no second one."""

from collections.abc import Callable

from django.db import transaction

from games.models import RaceKey
from games.problems import Problem, ProblemError
from games.race.state import Kind, RaceState
from games.rooms.queries import find_race
from server.accounts.models import Player


@transaction.atomic
def create_once(
    player: Player, key: str | None, kind: Kind, create: Callable[[], RaceState]
) -> RaceState:
    """The player's race under this key, created now if there is none. Raises ProblemError."""
    if not key:
        return create()
    player.lock()  # A second request waits, and then finds the first one's race.
    if race := find_by_key(player, key):
        if race.kind is not kind:
            raise ProblemError(Problem.KEY_IN_USE)
        return race
    race = create()
    RaceKey.objects.update_or_create({"race_id": race.code}, player=player, key=key)
    return race


def find_by_key(player: Player, key: str) -> RaceState | None:
    """None also if the race has expired or been lost, which frees its key."""
    code = RaceKey.objects.filter(player=player, key=key).values_list("race", flat=True).first()
    try:
        return find_race(code) if code else None
    except ProblemError:
        return None
