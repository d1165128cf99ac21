"""Players in the queue for a quick match."""

import asyncio
import json

from websockets.sync.client import connect

from games.matching import queue
from games.matching.grouping import LULL_MS
from games.store import keys
from games.store.connections import client, new_async_client
from tests.support.programs import PATIENCE_S


def queue_socket(server, headers=None):
    address = f"ws://127.0.0.1:{server.port}/ws/v1/match"
    return connect(address, additional_headers=headers, open_timeout=PATIENCE_S, proxy=None)


def hear(socket, **wanted):
    """The next message that has these fields."""
    for _ in range(200):
        message = json.loads(socket.recv(PATIENCE_S))
        if wanted.items() <= message.items():
            return message
    raise AssertionError(f"Never heard {wanted}")


def await_match(player):
    with queue_socket(player.server, player.headers) as socket:
        return hear(socket, type="matched")["code"]


# In the test's own process. These need the `storage` fixture.


def attend(*players, tab="first", stays=True):
    """As one round of a process that has a socket for each. Returns the roll."""

    async def run():
        redis = new_async_client()
        try:
            return await queue.renew(redis, {queue.Lease(p.pk, tab): stays for p in players})
        finally:
            await redis.aclose(close_connection_pool=True)

    return asyncio.run(run())


def codes_told(*players, **options):
    return [place.code for place in attend(*players, **options).places.values()]


def gather(*players, waited_ms=LULL_MS):
    """They have been waiting for so long, on leases that outlast the slowest test."""
    attend(*players)
    for player in players:
        client().zincrby(keys.match_queue(), -waited_ms, player.pk)
        client().zincrby(keys.match_leases(), 600_000, f"{player.pk} first")
    for key in keys.match_queue(), keys.match_leases():
        client().expire(key, 600)
