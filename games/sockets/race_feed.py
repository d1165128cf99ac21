"""One process's copy of one race, kept current for the sockets that follow it."""

import asyncio
import itertools
import logging
import time
from contextlib import suppress

from channels.db import database_sync_to_async
from msgspec.structs import replace
from redis.asyncio import Redis

from games.archive import reading
from games.outages import OUTAGE, SQL_OUTAGE
from games.problems import Problem, ProblemError
from games.race.state import RaceState, RaceStatus
from games.rooms import actions
from games.rooms.viewing import needs_looking_up, viewers_of
from games.sockets.audience import Audience, Outbox
from games.sockets.pacer import Pacer
from games.store import race_store, records
from games.store.connections import TIMEOUT_S

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL_S = 0.1
# A large room is updated less often, so that nobody is sent more than this.
SEAT_UPDATES_PER_S = 100
LOBBY_HEARTBEAT_S = 4
RACING_HEARTBEAT_S = 20
RETRY_S = 0.5


class RaceFeed:
    def __init__(self, code: str, hub_id: str, client: Redis, pacer: Pacer) -> None:
        self.code = code
        self._hub_id = hub_id
        self._client = client
        self._pacer = pacer
        self._audience = Audience()
        self._race: RaceState | None = None
        self._subscribed = asyncio.Event()
        self._wake = asyncio.Event()
        self._look_again_s: float | None = None

        self._reading = asyncio.Lock()
        self._tickets = itertools.count(1)
        self._ticket_served = 0
        self._read_at = 0.0
        self._attending: set[str] = set()
        self._missed_news = False

        self._news: dict[str, str] = {}
        self._reactions: dict[str, str] = {}
        self._flushed_at = 0.0

    @property
    def race(self) -> RaceState:
        assert self._race is not None, "admit() reads the race"
        return self._race

    @property
    def _tracks_presence(self) -> bool:
        """Whether it matters who is connected."""
        race = self._race
        return race is None or race.starts_at is None or _shows_who_has_gone(race)

    def race_now(self) -> RaceState:
        """The race with its clock carried forward from the last reading, so never ahead of it."""
        return self.race.at(self.race.now + int((time.monotonic() - self._read_at) * 1000))

    async def admit(self, outbox: Outbox) -> None:
        """Add a socket. This subscribes before it reads, so that no change falls between."""
        self._audience.outboxes.add(outbox)
        async with asyncio.timeout(TIMEOUT_S):
            await self._subscribed.wait()
        await self.refresh()
        if self._look_again_s is None:
            self._wake.set()

    def release(self, outbox: Outbox) -> None:
        self._audience.outboxes.discard(outbox)
        if self._tracks_presence or not self._audience.outboxes:
            self._wake.set()

    async def run(self) -> None:
        """Look at the race whenever it changes or its time comes, until everyone has left."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._look_again_s):
                    await self._wake.wait()
            self._wake.clear()
            if self._tracks_presence or self._audience.outboxes:
                self._look_again_s = await self._look()
            if not self._audience.outboxes:
                return

    async def refresh(self) -> None:
        """Return after a reading that began after this call. Callers who wait share one."""
        ticket = next(self._tickets)
        async with self._reading:
            if self._ticket_served > ticket:
                return
            ticket, missed_news = next(self._tickets), self._missed_news
            race = await self._read()
            before, self._race = self._race, race
            self._ticket_served, self._read_at = ticket, time.monotonic()
            if missed_news:
                self._missed_news = False
                self._audience.request_snapshots()
            elif before:
                self._audience.send_difference(before, race)
        self._flush()

    def handle_subscribed(self) -> None:
        """Note that Redis has confirmed the subscription. A second time, it was broken between."""
        if self._subscribed.is_set():
            self._missed_news = True
            self._news.clear()
            self._wake.set()
        self._subscribed.set()

    def handle_message(self, message: str) -> None:
        if message == "changed":
            self._wake.set()
            return
        event, whose, what = message.split(" ", 2)
        (self._reactions if event == "reacted" else self._news)[whose] = what
        seats = len(self._race.seats) if self._race else 0
        interval_s = max(PROGRESS_INTERVAL_S, seats / SEAT_UPDATES_PER_S)
        if event != "ended":
            self._flush_after(interval_s)
        elif interval_s > PROGRESS_INTERVAL_S:
            # Fifty endings in a burst, each sent to everyone by itself, would hold up the acks.
            self._flush_after(PROGRESS_INTERVAL_S)
        else:
            self._flush()

    def _flush_after(self, interval_s: float) -> None:
        self._pacer.enqueue(self._flush, time.monotonic(), self._flushed_at + interval_s)

    def _flush(self) -> None:
        self._pacer.withdraw(self._flush)
        if self._reactions:
            self._audience.send_reactions(self._reactions)
            self._reactions, self._flushed_at = {}, time.monotonic()
        # A reading under way may be older than this news, and flushes when it is done.
        if self._news and self._race and not self._reading.locked():
            self._send_news(self._race)

    def _send_news(self, race: RaceState) -> None:
        news, self._news = self._news, {}
        newer = {}
        for game_id, text in news.items():
            progress, known = records.read_progress(text), race.progress.get(game_id)
            if known is None or progress.seq > known.seq:
                newer[game_id] = progress
        self._race = race = replace(race, progress={**race.progress, **newer})
        self._flushed_at = time.monotonic()
        if race.is_revealed:
            self._audience.send_progress(race, [s for s in race.seats if s.game_id in newer])
        if not race.is_revealed or race.is_due_to_close:
            self._wake.set()

    async def _read(self) -> RaceState:
        here = self._audience.player_ids
        race = await race_store.peek(self._client, self.code)
        if race and (race.status is RaceStatus.LOBBY or race.is_due_to_close):
            # Not in the database's thread, where one slow query would delay every race's start.
            race = await asyncio.to_thread(
                actions.attend, self.code, self._hub_id, here, gone=self._attending - here
            )
            self._attending = here
        elif race and _shows_who_has_gone(race):
            await self._note_presence(race, here)
        race = race or await database_sync_to_async(reading.race)(self.code)
        await self._look_up_viewers(race)
        return race

    async def _note_presence(self, race: RaceState, connected: set[str]) -> None:
        """Tell Redis who has left a running race, and renew the others' presence in good time."""
        playing = {seat.player_id for seat in race.people if not race.status_of(seat).has_ended}
        here, gone = playing & connected, playing & self._attending - connected
        renew_before = race.now + race_store.RACING_PRESENCE_MS - RACING_HEARTBEAT_S * 1000
        if gone or any(race.here_until.get(each, 0) <= renew_before for each in here):
            await race_store.note_presence_async(self._client, race, self._hub_id, here, gone)
        self._attending = connected

    async def _look_up_viewers(self, race: RaceState) -> None:
        """Find out what each viewer has earned sight of, if this race has anything to earn."""
        ids = {outbox.viewer.id for outbox in self._audience.outboxes}
        if not needs_looking_up(race, ids):
            return
        # Without the database nobody earns anything new, and play goes on.
        with suppress(TimeoutError, *SQL_OUTAGE):
            async with asyncio.timeout(TIMEOUT_S):
                viewers = await database_sync_to_async(viewers_of)(race, ids)
            for outbox in self._audience.outboxes:
                outbox.viewer = viewers.get(outbox.viewer.id, outbox.viewer)

    async def _look(self) -> float | None:
        """Refresh, and return the seconds until the clock next changes something."""
        try:
            await self.refresh()
        except ProblemError as refusal:
            self._audience.dismiss(refusal.problem)
            return None
        except OUTAGE:
            return RETRY_S
        except Exception:
            logger.exception("Could not read race %s", self.code)
            self._audience.dismiss(Problem.UNAVAILABLE)
            return None
        race = self.race
        if race.status is RaceStatus.FINISHED:
            return None
        if race.starts_at is None:
            due = race.now + LOBBY_HEARTBEAT_S * 1000
            if race.now < (break_ends_at := race.round.break_ends_at or 0):
                due = min(due, break_ends_at)
        else:
            due = (race.next_opening or race.deadline) if race.is_revealed else race.starts_at
            if _shows_who_has_gone(race):
                due = min(due, race.now + RACING_HEARTBEAT_S * 1000, race.next_absence or due)
        return (due - self.race_now().now + 1) / 1000


def _shows_who_has_gone(race: RaceState) -> bool:
    """Whether it is a running race in which one person may be waiting for another."""
    return race.finished_at is None and len(race.people) > 1
