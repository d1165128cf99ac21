"""Races as plain values. A player's id is their name, and their game's is "game-" and that."""

from functools import reduce

from msgspec.structs import replace

from games.freecell.deals import deal
from games.race.kinds import Kind
from games.race.lobby import admit
from games.race.options import Options
from games.race.room import RoomState
from games.race.seats import GameStatus, Person, Progress
from games.race.state import DealChoice, RaceState

START = 5000


def lobby(*players, typed_by=None, **options):
    race = RaceState(
        code="ACDEFH",
        kind=Kind.FRIENDS,
        options=Options(**options),
        choice=DealChoice(1, typed_by),
        room=RoomState(code="ACDEFH", host=players[0]),
        created_at=0,
        now=0,
    )
    return reduce(joined, players, race)


def joined(race, player):
    return admit(race, Person(player, player), f"game-{player}")


def racing(*players, **options):
    return lobby(*players, **options).start().at(START)


def progressed(race, player, status=GameStatus.PLAYING, home=0, at_ms=0):
    board = deal(1)._replace(foundations=(home, 0, 0, 0))
    progress = {f"game-{player}": Progress(board, status, seq=1, at_ms=at_ms)}
    return replace(race, progress={**race.progress, **progress})


def won(race, player, at_ms):
    return progressed(race, player, GameStatus.WON, home=52, at_ms=at_ms)


def finished(race):
    return replace(race, finished_at=race.now)
