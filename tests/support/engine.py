"""The live engine driven from inside the test's own process. Needs the `storage` fixture."""

import asyncio
from datetime import timedelta

from django.db.models import F
from msgspec.structs import replace

from games import models
from games.freecell.play import Action
from games.race.history import Submission
from games.race.options import Options
from games.race.state import LOBBY_LIFETIME_MS
from games.rooms import actions
from games.sockets.player_game import PlayerGame
from games.store import keys, race_store, records
from games.store.connections import client, new_async_client
from games.store.move_log import MoveLog
from games.worker import archive_endings
from server.accounts.models import Player


def guests(*names):
    return [Player.objects.create_guest(name) for name in names]


def lobby(host, *others, deal=1, **options):
    """The code of a race without a countdown, in which these players are seated."""
    code = actions.create_race(host, Options(countdown_s=0).adjusted(**options), deal).code
    for player in others:
        actions.join(code, player)
    return code


def running_race(host, *others, **options):
    return actions.start(lobby(host, *others, **options), host).code


def with_move_log(work):
    """Run the coroutine that `work(move_log)` gives, and return its result."""

    async def run():
        redis = new_async_client()
        try:
            return await work(MoveLog(redis))
        finally:
            await redis.aclose(close_connection_pool=True)

    return asyncio.run(run())


def play(code, player, texts):
    """Add moves, or "undo", "restart" and "resign", to the player's game. Returns its id."""
    race = race_store.load(code)
    seat = race.seat_of(player.pk)

    async def submit_all(move_log):
        game = PlayerGame(move_log, race, seat)
        await game.catch_up()
        for text in texts:
            await game.submit(Submission(game.history.seq + 1, Action.parse(text)))

    with_move_log(submit_all)
    return seat.game_id


def age(code, milliseconds):
    """Make it as if the race had started that much earlier, since Redis's clock cannot be set."""
    for field in client().hkeys(keys.race(code)):
        if field in ("starts_at", "deadline") or field.startswith(("open:", "here:")):
            client().hincrby(keys.race(code), field, -milliseconds)

    def shifted(race):
        called_at = race.time_called_at and race.time_called_at - milliseconds
        return replace(race, starts_at=race.starts_at - milliseconds, time_called_at=called_at)

    race = race_store.change(code, shifted)
    shard = keys.shard_of(code)
    client().zadd(keys.deadlines(shard), {code: race.deadline})
    for entry_id, ending in client().xrange(keys.endings(shard)):
        if f'"code":"{code}"' in ending["record"]:
            earlier = {"record": records.write_race(race), "at": int(ending["at"]) - milliseconds}
            client().xdel(keys.endings(shard), entry_id)
            client().xadd(keys.endings(shard), ending | earlier)


def run_worker():
    """Do all that the worker has waiting."""
    race_store.close_overdue()
    while archive_endings():
        pass


def expire(code):
    """Take a race out of Redis, as time does."""
    if race_store.load(code).starts_at is None:
        lifetime = timedelta(milliseconds=LOBBY_LIFETIME_MS)
        models.Race.objects.filter(pk=code).update(created_at=F("created_at") - lifetime)
    lose(code)


def lose(code):
    """Take a race out of Redis, as a failure does."""
    games = [seat.game_id for seat in race_store.load(code).seats]
    client().delete(keys.race(code), *map(log_key, games), *map(keys.race_of_game, games))


def log_key(game_id):
    return keys.log(race_store.code_of_game(game_id), game_id)


def live_history(game_id):
    return race_store.history(race_store.code_of_game(game_id), game_id)


def entries_in(redis, stream_of):
    """The fields of every entry of one stream in all the shards."""
    return [fields for shard in keys.SHARDS for _, fields in redis.xrange(stream_of(shard))]


def wait_in_lobby(code, milliseconds):
    """Make it as if the race had been created, and joined, that much earlier."""

    def earlier(race):
        seats = tuple(replace(s, joined_at=s.joined_at - milliseconds) for s in race.seats)
        return replace(race, created_at=race.created_at - milliseconds, seats=seats)

    race_store.change(code, earlier)
