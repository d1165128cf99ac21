"""What the engine hands to the archive. Each ending is complete in itself."""

from typing import NamedTuple

from games.race.history import Entry
from games.race.seats import Seat
from games.race.state import RaceState


class GameEnded(NamedTuple):
    race: RaceState
    seat: Seat
    history: list[Entry]


class RaceEnded(NamedTuple):
    race: RaceState
