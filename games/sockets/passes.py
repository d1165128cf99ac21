"""Letting a player reconnect while the database is away, on the word of its last answer."""

import asyncio
from typing import NamedTuple, cast

from redis.asyncio import Redis

from games.outages import SQL_OUTAGE
from games.store import keys
from games.store.connections import TIMEOUT_S, client
from server.accounts.sockets import Credential

# The longest that a race can take.
LASTS_S = 2 * 60 * 60
WAIT_FOR_SQL_S = 1


class Caller(NamedTuple):
    player_id: str | None
    # If not, the credential must be checked as soon as the database answers.
    is_checked: bool


async def recognise(async_client: Redis, credential: Credential) -> Caller:
    """Find out whose a credential is, from SQL or else its pass. Raises as Credential.owner."""
    try:
        async with asyncio.timeout(WAIT_FOR_SQL_S):
            player_id = await credential.owner()
    except (TimeoutError, *SQL_OUTAGE):
        if holder := await _holder(async_client, credential):
            return Caller(holder, is_checked=False)
        player_id = await credential.owner()
    if player_id:
        async with asyncio.timeout(TIMEOUT_S):
            await async_client.set(keys.pass_of(credential.digest), player_id, ex=LASTS_S)
    return Caller(player_id, is_checked=True)


def void(player_id: str) -> None:
    """Cancel the player's passes, also one that a check under way is about to issue."""
    client().set(keys.passes_void(player_id), "", ex=LASTS_S + 60)


async def _holder(async_client: Redis, credential: Credential) -> str | None:
    async with asyncio.timeout(TIMEOUT_S):
        holder = cast(str | None, await async_client.get(keys.pass_of(credential.digest)))
        if holder is None or await async_client.exists(keys.passes_void(holder)):
            return None
    return holder
