"""The web process turns Python's own schedule off, so this one must free everything."""

import asyncio
import gc
import sys
import weakref
from contextlib import asynccontextmanager, suppress

import pytest

from server.web import collector


class Cycle:
    def __init__(self):
        self.me = self


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    for name in "EVERY_S", "COUNT_BLOCKS_EVERY_S":
        monkeypatch.setattr(collector, name, 0.001)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def young_collections(count):
    before = gc.get_stats()[1]["collections"]
    await until(lambda: gc.get_stats()[1]["collections"] >= before + count)


@asynccontextmanager
async def collecting():
    each = collector.Collector()
    keeping = asyncio.create_task(each.keep())
    await young_collections(1)
    try:
        yield each
    finally:
        keeping.cancel()
        gc.unfreeze()


def test_a_young_cycle_goes_soon_and_an_old_one_when_memory_has_grown(monkeypatch):
    monkeypatch.setattr(collector, "GROWTH_IN_BLOCKS", 1.05)

    async def run():
        async with collecting():
            young, held = weakref.ref(Cycle()), Cycle()
            await young_collections(1)
            assert young() is None

            old, held = weakref.ref(held), None
            await young_collections(2)
            assert old() is not None
            growth = [object() for _ in range(sys.getallocatedblocks() // 10)]
            await until(lambda: old() is None)
            del growth

    asyncio.run(run())
    assert gc.isenabled()


def test_growth_that_open_sockets_explain_brings_no_full_collection(monkeypatch):
    monkeypatch.setattr(collector, "GROWTH_IN_BLOCKS", 1.05)
    monkeypatch.setattr(collector, "SOCKET_BLOCKS", sys.getallocatedblocks())

    async def run():
        async with collecting() as each:
            held, closed = Cycle(), asyncio.Event()
            counted = each.counting_sockets(lambda *_: closed.wait())
            socket = asyncio.create_task(counted({}, None, None))
            await young_collections(2)
            old, held = weakref.ref(held), None
            growth = [object() for _ in range(sys.getallocatedblocks() // 10)]
            await young_collections(3)
            assert old() is not None
            closed.set()
            await socket
            await until(lambda: old() is None)
            del growth

    asyncio.run(run())


def test_a_requests_cycles_are_not_made_old(monkeypatch):
    monkeypatch.setattr(collector, "WAIT_FOR_REQUESTS_S", 60)
    made = []

    async def view(scope, receive, send):
        cycle = Cycle()
        made.append(weakref.ref(cycle))
        await asyncio.sleep(20 * collector.EVERY_S)
        raise ConnectionError

    async def run():
        async with collecting() as each:
            with suppress(ConnectionError):
                await each.watching(view)({}, None, None)
            await young_collections(1)
            assert made[0]() is None

    asyncio.run(run())


def test_a_request_that_never_ends_does_not_stop_collection(monkeypatch):
    monkeypatch.setattr(collector, "WAIT_FOR_REQUESTS_S", 0.01)

    async def run():
        async with collecting() as each:
            stuck = each.watching(lambda *_: asyncio.Event().wait())
            request = asyncio.create_task(stuck({}, None, None))
            await young_collections(1)
            cycle = weakref.ref(Cycle())
            await young_collections(1)
            assert (cycle(), request.done()) == (None, False)

    asyncio.run(run())


@pytest.mark.parametrize(
    ("direction", "share", "limit"),
    [
        ("up", 1e-9, collector.MUCH_BYTES),
        ("down", 1e-9, collector.MUCH_BYTES),
        ("up", 1, collector.LITTLE_BYTES),
    ],
)
def test_requests_that_were_made_old_do_not_pile_up(monkeypatch, direction, share, limit):
    monkeypatch.setattr(collector, "WAIT_FOR_REQUESTS_S", 0.001)
    monkeypatch.setattr(collector, "FULL_SHARE", share)
    message, made = {"body": bytes(limit // 2)}, []

    async def carry(*_):
        return message

    async def slow_view(scope, receive, send):
        cycle = Cycle()
        made.append(weakref.ref(cycle))
        await (receive() if direction == "up" else send(message))
        await young_collections(1)

    async def run():
        async with collecting() as each:
            await each.watching(slow_view)({}, carry, carry)
            await young_collections(10)
            assert made[0]() is not None
            await each.watching(slow_view)({}, carry, carry)
            await until(lambda: not any(cycle() for cycle in made))

    asyncio.run(run())
