import asyncio
import time
from functools import partial
from types import SimpleNamespace

import pytest

from games.sockets.pacer import BEHIND_S, LONGEST_WAIT_S, Pacer


class Rooms:
    def __init__(self, **due):
        self.pacer, self._told = Pacer(), []
        self.flush = {name: partial(self._told.append, name) for name in due}
        for name, when in due.items():
            self.pacer.enqueue(self.flush[name], when, when)

    def told_at(self, now, is_behind=False):
        self._told.clear()
        self.pacer.tick(now, is_behind=is_behind)
        return "".join(self._told)


def test_a_room_alone_is_told_when_it_is_due_and_many_wait_a_little():
    alone, many = Rooms(a=5), Rooms(**{f"room{number}": 5 for number in range(500)})
    assert [alone.told_at(now) for now in (4.9, 5, 6)] == ["", "a", ""]
    assert many.told_at(5.1) == ""
    assert many.told_at(5.2).count("room") == 500


def test_more_news_neither_repeats_nor_postpones_a_room():
    rooms = Rooms(a=1, b=9)
    rooms.pacer.enqueue(rooms.flush["a"], 9, 9)
    assert [rooms.told_at(now) for now in (1.1, 9)] == ["a", "b"]


def test_a_room_that_was_just_told_waits_until_it_is_due_or_has_an_ending():
    rooms = Rooms(a=0)
    for due in 5, 2:
        rooms.told_at(0)
        rooms.pacer.enqueue(rooms.flush["a"], 1, due)
    assert [rooms.told_at(now) for now in (1.9, 2)] == ["", "a"]


def test_a_process_that_is_behind_tells_only_those_who_have_waited_longest():
    rooms = Rooms(a=0, c=0, d=0, b=0.5)
    assert rooms.told_at(0.5, is_behind=True) == ""
    assert rooms.told_at(LONGEST_WAIT_S, is_behind=True) == "acd"


def test_a_room_that_has_been_told_meanwhile_loses_its_turn():
    rooms = Rooms(a=0, b=0)
    rooms.pacer.withdraw(rooms.flush["a"])
    assert rooms.told_at(0) == "b"


def test_a_room_that_fails_holds_up_no_other(caplog):
    async def tell_both():
        pacer, told = Pacer(), asyncio.Event()
        keeping = asyncio.create_task(pacer.run())
        pacer.enqueue(lambda: 1 // 0, 0, 0)
        pacer.enqueue(told.set, 0, time.monotonic() + 0.01)
        await asyncio.wait_for(told.wait(), 60)
        keeping.cancel()

    asyncio.run(tell_both())
    assert "ZeroDivisionError" in caplog.text


def test_a_tick_that_comes_late_counts_as_behind(monkeypatch):
    clock, verdicts = [0.0], []
    delays = [0, 2 * BEHIND_S, 0]

    async def sleep(seconds):
        if not delays:
            raise asyncio.CancelledError
        clock[0] += seconds + delays.pop(0)

    monkeypatch.setattr("games.sockets.pacer.time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr("games.sockets.pacer.asyncio.sleep", sleep)
    pacer = Pacer()
    monkeypatch.setattr(pacer, "tick", lambda now, is_behind: verdicts.append(is_behind))
    pacer.enqueue(lambda: 1, 0, 0)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(pacer.run())
    assert verdicts == [False, False, True, False]
