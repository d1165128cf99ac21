"""Rooms of four that play race after race, each racer at one move a second."""

import asyncio
import random
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from bench.delivery import EchoInbox, RaceInbox, RelayInbox
from bench.races import SeatPlan, any_solution, create_players, start_race
from bench.raw_socket import RawSocket

ROOM_SIZE = 4
MOVE_S = 1.0
# Unless an ack has come meanwhile, as in frontend/browser/net/socket.js.
PING_S = 2.5
# What has not arrived this long after the last move counts as lost.
TIMEOUT_S = 20
ROOMS_AT_ONCE = 25


@dataclass
class Measurements:
    latencies_s: list[float] = field(default_factory=list)
    # Until the room is told of a move.
    lags_s: list[float] = field(default_factory=list)
    games: int = 0
    faults: Counter[str] = field(default_factory=Counter)


class Racer:
    """Moves when a move is due, answered or not, and times each from when it was due."""

    def __init__(self, inbox: EchoInbox, measurements: Measurements) -> None:
        self.inbox = inbox
        self.socket = RawSocket(self._on_message)
        self._measurements = measurements
        self._sent = 0
        self._due_s: deque[float | None] = deque()
        self._unshown_s: deque[float | None] = deque()
        self._has_no_more_coming = asyncio.Event()
        self._caught_up = asyncio.Event()

    @property
    def moves_left(self) -> int:
        return self.inbox.owed - self._sent

    async def skip(self, moves: int) -> None:
        """Make this many moves at once, without timing them."""
        for _ in range(moves):
            self._move(None)
        await self.catch_up()

    async def catch_up(self) -> None:
        if self._due_s:
            self._caught_up.clear()
            await _wait_or_time_out(self._caught_up)

    async def play(self) -> None:
        pinging = asyncio.create_task(self._ping())
        try:
            due_s = time.monotonic() + random.uniform(0, MOVE_S)
            while self.moves_left and not self.socket.closed.is_set():
                await asyncio.sleep(due_s - time.monotonic())
                self._move(min(due_s, time.monotonic()))
                due_s += MOVE_S
            await _wait_or_time_out(self._has_no_more_coming)
            self._measurements.games += 1
            self._measurements.faults.update(self.inbox.faults())
        finally:
            pinging.cancel()

    def faults_so_far(self) -> list[str]:
        if self.inbox.answered == list(range(1, self._sent + 1)):
            return []
        return ["was not sent an ack for every move, once each and in order"]

    async def _ping(self) -> None:
        await asyncio.sleep(random.uniform(0, PING_S))
        answered = 0
        while True:
            if len(self.inbox.answered) == answered:
                self.socket.send(type="ping")
            answered = len(self.inbox.answered)
            await asyncio.sleep(PING_S)

    def _move(self, due_s: float | None) -> None:
        self._due_s.append(due_s)
        self._unshown_s.append(due_s)
        self.socket.send(type="move", seq=self._sent + 1, move=self.inbox.plan.line[self._sent])
        self._sent += 1

    def _on_message(self, message: dict[str, Any]) -> None:
        self.inbox.receive(message)
        if message["type"] == self.inbox.answer_type and self._due_s:
            if due_s := self._due_s.popleft():
                self._measurements.latencies_s.append(time.monotonic() - due_s)
            if not self._due_s:
                self._caught_up.set()
        while len(self._unshown_s) > self._sent - self.inbox.moves_shown:
            if due_s := self._unshown_s.popleft():
                self._measurements.lags_s.append(time.monotonic() - due_s)
        if not self.inbox.expects_more:
            self._has_no_more_coming.set()


class PacedRoom:
    """Four players, who take new sockets to a new race whenever they have finished one."""

    def __init__(self, crowd: "Crowd", tokens: Sequence[str]) -> None:
        self.racers: list[Racer] = []
        self._crowd = crowd
        self._tokens = tokens
        self._next_race: list[SeatPlan] = []

    async def prepare(self) -> None:
        if not self._next_race:
            self._next_race = await asyncio.to_thread(self._crowd.start_race, self._tokens)

    def ends_within(self, seconds: float) -> bool:
        return all(racer.moves_left * MOVE_S <= seconds for racer in self.racers)

    async def skip_ahead(self) -> None:
        """Skip to a random point in the race, so that the rooms do not all finish together."""
        moves = random.randrange(self.racers[0].inbox.owed)
        await asyncio.gather(*(racer.skip(moves) for racer in self.racers))

    async def play_on(self) -> None:
        while True:
            # A pause may have come between two races.
            if len(self.racers) < ROOM_SIZE:
                self.leave()
                await self.connect()
            await asyncio.gather(*(racer.play() for racer in self.racers))
            self.leave()

    def leave(self) -> None:
        for racer in self.racers:
            racer.socket.close()
        self.racers = []

    async def connect(self) -> None:
        await self.prepare()
        plans, self._next_race = self._next_race, []
        for plan in plans:
            racer = Racer(self._crowd.inbox_type(plan), self._crowd.measurements)
            await racer.socket.open(self._crowd.address, plan)
            self.racers.append(racer)


class Crowd:
    """All the rooms that load one server.

    On leaving its block, it checks that every move was answered.
    """

    inbox_type: Callable[[SeatPlan], EchoInbox] = RaceInbox

    def __init__(self, address: str) -> None:
        self.address = address
        self.measurements = Measurements()
        self._rooms: list[PacedRoom] = []
        self._playing: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.pause()
        for room in self._rooms:
            room.leave()

    def create_players(self) -> list[str]:
        return create_players(self.address, ROOM_SIZE)

    def start_race(self, tokens: Sequence[str]) -> list[SeatPlan]:
        return start_race(self.address, tokens)

    async def grow_to(self, racers: int) -> None:
        while missing := min(ROOMS_AT_ONCE, max(0, racers // ROOM_SIZE - len(self._rooms))):
            new = [
                PacedRoom(self, await asyncio.to_thread(self.create_players))
                for _ in range(missing)
            ]
            self._rooms += new
            for room in new:
                await room.connect()
            await asyncio.gather(*(room.skip_ahead() for room in new))

    async def prepare_next_races(self, within_s: float) -> None:
        """Create the races that will soon be needed, so that their requests are not measured."""
        for room in self._rooms:
            if room.ends_within(within_s + MOVE_S):
                await room.prepare()

    def play(self) -> None:
        self._playing = [asyncio.create_task(room.play_on()) for room in self._rooms]

    async def pause(self) -> None:
        for task in self._playing:
            task.cancel()
        for outcome in await asyncio.gather(*self._playing, return_exceptions=True):
            if isinstance(outcome, Exception):
                self.measurements.faults[f"could not go on ({outcome!r})"] += 1
        self._playing = []
        racers = [racer for room in self._rooms for racer in room.racers]
        await asyncio.gather(*(racer.catch_up() for racer in racers))
        self.measurements.faults.update(
            fault for racer in racers for fault in racer.faults_so_far()
        )


class RelayCrowd(Crowd):
    """The same frames at the same pace, for the relay, which takes a token as its game's name."""

    inbox_type = RelayInbox

    def create_players(self) -> list[str]:
        return [f"game{number}" for number in range(ROOM_SIZE)]

    def start_race(self, tokens: Sequence[str]) -> list[SeatPlan]:
        code, line = secrets.token_hex(6), any_solution()["with_autoplay"]
        return [SeatPlan(code, token, line, games=tokens) for token in tokens]


async def _wait_or_time_out(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(TIMEOUT_S):
            await event.wait()
