"""Many races at once, played by clients that reconnect and resend as the browser does."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event

from websockets.exceptions import WebSocketException
from websockets.frames import Frame, Opcode

from tests.support.programs import RaceSocket, started_race
from tests.support.reference import solution
from tests.support.server import TIMEOUT_S, wait_for

DETOUR = ("1a", "undo")
THINKING_S = 0.3
# As in net/socket.js.
FIRST_RETRY_S, LONGEST_RETRY_S = 0.25, 4


class _CutError(Exception):
    pass


class Racer:
    """Dawdles until it is told to finish, plays its ending, and stays until it is told to leave."""

    def __init__(self, player, code, ending, seed):
        self.player, self.code = player, code
        self.game = None
        self.log = []
        self.acknowledged = 0
        # How many actions the server has acknowledged, and later been without.
        self.forgotten = 0
        self.connections = 0
        self.longest_pause_s = 0
        self.has_seen_the_finish = False
        self.chance_of_a_cut = 0
        self.may_finish, self.may_leave = Event(), Event()
        self._random = Random(seed)
        self._ending = ending
        self._to_come = []
        self._is_finishing = False
        self._waiting_since = None

    @property
    def has_ended(self):
        return self._is_finishing and not self._to_come and self.acknowledged == len(self.log)

    def run(self):
        failures = 0
        while not self.may_leave.is_set():
            with (
                suppress(OSError, EOFError, WebSocketException, _CutError),
                RaceSocket(self.player.server, self.code, self.player.headers) as line,
            ):
                if (first := line.receive())["type"] == "snapshot":
                    failures = 0
                    self._play(line)
                else:
                    assert first["code"] == "unavailable", first
            self._waiting_since = self._waiting_since or time.monotonic()
            longest_s = min(FIRST_RETRY_S * 2**failures, LONGEST_RETRY_S)
            failures += 1
            self.may_leave.wait(longest_s * self._random.uniform(0.5, 1))

    def _play(self, line):
        self.connections += 1
        self.game = line.seat(self.player)["game"]
        history = [entry.get("move", entry["type"]) for entry in line.snapshot["history"]]
        assert history == self.log[: len(history)]
        self.forgotten += max(0, self.acknowledged - len(history))
        self.acknowledged = len(history)
        while not self.may_leave.is_set():
            if self.acknowledged < len(self.log):
                self._send_next(line)
            else:
                self._note_pause()
                self._think(line)

    def _think(self, line):
        if not self._to_come and not self._is_finishing:
            is_finishing = self.may_finish.is_set()
            self._to_come = list(self._ending if is_finishing else DETOUR)
            self._is_finishing = is_finishing
        if not self._is_finishing:
            self.may_finish.wait(self._random.uniform(0, 2 * THINKING_S))
        if self._to_come:
            self.log.append(self._to_come[0])
            self._to_come.pop(0)
        else:
            self.may_leave.wait(THINKING_S)
            line.send(type="ping")
            line.expect("pong")
            self.has_seen_the_finish = line.race["status"] == "finished"

    def _send_next(self, line):
        self._waiting_since = self._waiting_since or time.monotonic()
        seq, action = self.acknowledged + 1, self.log[self.acknowledged]
        message = (
            {"type": action} if action in ("undo", "resign") else {"type": "move", "move": action}
        )
        if self._random.random() < self.chance_of_a_cut:
            self._cut(line, message | {"seq": seq})
        answer = line.ask(**message, seq=seq)
        if answer.get("code") in ("unavailable", "seq_gap"):
            raise _CutError
        assert answer == {"type": "ack", "seq": seq}, answer
        self.acknowledged = seq

    def _cut(self, line, message):
        """Before the frame, in the middle of it, or between it and its ack."""
        frame = Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)
        length = self._random.choice([0, self._random.randrange(len(frame)), len(frame)])
        line.connection.socket.sendall(frame[:length])
        line.connection.socket.shutdown(socket.SHUT_RDWR)
        raise _CutError

    def _note_pause(self):
        if self._waiting_since:
            pause_s = time.monotonic() - self._waiting_since
            self.longest_pause_s, self._waiting_since = max(self.longest_pause_s, pause_s), None


class Field:
    """Races of two. A test may let the hares win early, while the tortoises keep them open."""

    def __init__(self, players, seed):
        pairs = list(zip(players[::2], players[1::2], strict=True))
        with ThreadPoolExecutor(4) as pool:
            self.codes = list(pool.map(lambda pair: started_race(*pair), pairs))
        endings = solution(), [*solution()[:5], "resign"]
        self.racers = [
            Racer(player, self.codes[index // 2], endings[index % 2], f"{seed} {index}")
            for index, player in enumerate(players)
        ]
        self.hares = self.racers[::2]
        self._seed = seed
        self._running = []

    def add(self, player, code):
        """Add a player of a race on any deal, who ends by resigning."""
        self.codes.append(code)
        self.racers.append(Racer(player, code, ["resign"], f"{self._seed} {len(self.racers)}"))

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor(len(self.racers)) as pool:
            self._running = [pool.submit(racer.run) for racer in self.racers]
            try:
                self.await_moves()
                yield self
            finally:
                for racer in self.racers:
                    racer.may_leave.set()
        for each in self._running:
            each.result()

    def release(self, racers):
        for racer in racers:
            racer.may_finish.set()

    def finish(self, racers):
        self.release(racers)
        self.until(lambda: all(racer.has_ended for racer in racers))

    def await_moves(self, racers=None):
        """Until all of these who are still playing have had a new action acknowledged."""
        sent = {racer: len(racer.log) for racer in racers or self.racers}
        self.until(lambda: all(r.has_ended or r.acknowledged > count for r, count in sent.items()))

    def until(self, condition):
        def holds():
            for each in self._running:
                if each.done():
                    each.result()
            return condition()

        wait_for(holds, TIMEOUT_S)
