"""Putting results back into Redis, when it has lost them after they reached the archive.

A restored backup, a replica that took over or a damaged file can all leave Redis in the past.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from redis import OutOfMemoryError

from games.archive import reading
from games.freecell.play import line_of
from games.models import Game
from games.race.calendar import to_datetime
from games.race.history import closing_moves
from games.store import clock, keys, race_store
from games.store.connections import ask_every_shard


def restore(games: Iterable[Game]) -> None:
    for game in games:
        history = reading.history(game.pk)
        closing = closing_moves(line_of(entry.action for entry in history))
        progress = reading.progress_of(game)._replace(seq=len(history), closing_moves=closing)
        race_store.restore_game(game.race_id, game.pk, progress, history)


def restore_lost_results() -> None:
    """Compare Redis with the games that have ended since the last comparison.

    Each shard holds the time of that. Whatever takes an ending from a shard takes the later times
    too, so the games that it has lost are among those that are compared.
    """
    now = clock.now()
    checked = ask_every_shard(lambda redis, shard: redis.get(keys.results_checked(shard)))
    never = now - race_store.KEEP_FINISHED_MS
    since = to_datetime(min(now, *(int(time or never) for time in checked.values())))
    recent = Game.objects.filter(ended_at__gte=since).defer("history")
    games = sorted(recent, key=attrgetter("race_id"))
    for code, of_race in groupby(games, attrgetter("race_id")):
        race = race_store.load(code)
        if race and race.starts_at is None:
            # Redis has lost even the start, so the games that had ended are all there is of it.
            race_store.discard(code)
        elif race:
            restore(game for game in of_race if reading.differs(race, game))
    if games:
        with suppress(OutOfMemoryError):
            ask_every_shard(lambda redis, shard: redis.set(keys.results_checked(shard), now))
