"""Races as plain values. A player's id is their name, and their game's is "game-" and that."""

from dataclasses import replace

from games.freecell.deals import deal
from games.race.options import Options
from games.race.seats import GameStatus, Progress
from games.race.state import Kind, RaceState

START = 5000


def lobby(*players, typed_by=None, **options):
    race = RaceState(
        code="ACDEFH",
        kind=Kind.FRIENDS,
        options=Options(**options),
        deal=1,
        typed_by=typed_by,
        host=players[0],
        created_at=0,
        now=0,
    )
    for player in players:
        race = race.join(player, player, f"game-{player}")
    return race


def racing(*players, **options):
    return lobby(*players, **options).start(players[0]).at(START)


def progressed(race, player, status=GameStatus.PLAYING, home=0, at_ms=0):
    board = deal(1)._replace(foundations=(home, 0, 0, 0))
    progress = {f"game-{player}": Progress(board, status, seq=1, at_ms=at_ms)}
    return replace(race, progress={**race.progress, **progress})


def won(race, player, at_ms):
    return progressed(race, player, GameStatus.WON, home=52, at_ms=at_ms)


def finished(race):
    return replace(race, finished_at=race.now)
