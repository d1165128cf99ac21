"""Opens a series' next round as soon as the last has been archived."""

from typing import Any

from django.dispatch import receiver

from games import events
from games.race import series
from games.race.state import RaceState
from games.rooms.queries import find_race
from games.rooms.rematches import open_next


@receiver(events.race_ended)
def open_break(race: RaceState, **kwargs: Any) -> None:
    """Open the break that follows a round. This is harmless to repeat."""
    # The race is read afresh, since an ending may be late, and lacks whoever has joined since.
    if series.goes_on(race) and (latest := find_race(race.code)).next is None:
        open_next(latest)
