"""The sockets of one process that follow one race, and who among them is told what."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from games.problems import Problem
from games.race import hosting
from games.race.seats import Person, Seat
from games.race.state import RaceState
from games.race.visibility import Detail, Viewer
from games.sockets import protocol

# Further behind than this, one snapshot says it all in less.
MAX_BACKLOG = 20


class Outbox:
    """What one socket has yet to be told. Filling it never waits, so a slow socket delays none."""

    def __init__(self, viewer_id: str | None) -> None:
        # The feed replaces this when it has looked up what the viewer has earned.
        self.viewer = Viewer(viewer_id)
        self.detail = Detail.PROGRESS
        self.needs_snapshot = False
        self.frames: list[str] = []
        self.dismissal: Problem | None = None
        # Sends a frame without waking the socket's task if it can, and says whether it did.
        self.send_at_once: Callable[[str], bool] | None = None
        self._has_news = asyncio.Event()
        self._is_waiting = False

    def add_frame(self, frame: str) -> None:
        is_idle = self._is_waiting and not self._has_news.is_set()
        if is_idle and self.send_at_once and self.send_at_once(frame):
            return
        if len(self.frames) < MAX_BACKLOG:
            self.frames.append(frame)
        else:
            self.needs_snapshot = True
        self._has_news.set()

    def request_snapshot(self) -> None:
        self.needs_snapshot = True
        self._has_news.set()

    def dismiss(self, problem: Problem) -> None:
        self.dismissal = problem
        self._has_news.set()

    def start_over(self, detail: Detail) -> None:
        """Drop what is queued, since a snapshot is going out that is newer than all of it."""
        self.detail = detail
        self.needs_snapshot = False
        self.frames.clear()

    async def wait(self) -> None:
        self._is_waiting = True
        await self._has_news.wait()
        self._is_waiting = False
        self._has_news.clear()


class Audience:
    def __init__(self) -> None:
        self.outboxes: set[Outbox] = set()
        # As the race shows them, which is slow to work out, and changes only with a new reading.
        self._people: Mapping[str, Person] | None = None

    @property
    def player_ids(self) -> set[str]:
        return {outbox.viewer.id for outbox in self.outboxes if outbox.viewer.id}

    def send_difference(self, before: RaceState, race: RaceState) -> None:
        """Send progress where that can express the difference, and otherwise a snapshot."""
        self._people = None
        stayed = {seat.game_id for seat in before.seats} <= {seat.game_id for seat in race.seats}
        if not stayed or _snapshot_state(before) != _snapshot_state(race):
            self.request_snapshots()
            return
        known, states = _seat_states(before), _seat_states(race)
        changed = [seat for seat in race.seats if states[seat.game_id] != known.get(seat.game_id)]
        self.send_progress(race, changed)

    def send_progress(self, race: RaceState, seats: Sequence[Seat]) -> None:
        if not seats:
            return
        has_an_ending = any(race.status_of(seat).has_ended for seat in seats)
        if has_an_ending:
            self._open_boards(race)
        # One spelling for each level of detail, however many listen. A frame for each move would
        # tell its count and its time, even with nothing in it.
        people = self._people = self._people or race.shown_people()
        frames = {
            detail: protocol.progress(race, seats, detail, people)
            for detail in {outbox.detail for outbox in self.outboxes}
            if has_an_ending or detail is not Detail.PROGRESS
        }
        for outbox in self.outboxes:
            if frame := frames.get(outbox.detail):
                outbox.add_frame(frame)

    def send_reactions(self, by_player: Mapping[str, str]) -> None:
        frame = protocol.reactions(by_player)
        for outbox in self.outboxes:
            outbox.add_frame(frame)

    def request_snapshots(self) -> None:
        self._people = None
        # They go out in this order, and at the start no racer should wait behind a crowd.
        for outbox in sorted(self.outboxes, key=lambda outbox: outbox.viewer.id is None):
            outbox.request_snapshot()

    def dismiss(self, problem: Problem) -> None:
        for outbox in self.outboxes:
            outbox.dismiss(problem)

    def _open_boards(self, race: RaceState) -> None:
        """Show every board to those who have just earned the sight of them."""
        for outbox in self.outboxes:
            if outbox.detail is not Detail.BOARD and outbox.viewer.sight_of(race).all_cards:
                outbox.detail = Detail.BOARD
                outbox.add_frame(protocol.progress(race, race.seats, Detail.BOARD, self._people))


def _snapshot_state(race: RaceState) -> object:
    """All that a snapshot tells and a progress message cannot, as a value to compare."""
    room = race.room and replace(race.room, members=())
    # Whoever takes a seat in a lobby that lacks its host may start the race.
    may_start = race.starts_at is None and hosting.is_open_to_start(race) and len(race.seats)
    # A host who does not play may start it as soon as anyone else is there.
    may_start = may_start or bool(race.seatless_host and race.people)
    return (
        *(race.status, race.next_opening, race.deadline, race.next, race.round, room, may_start),
        *(race.kind, race.options, race.choice, race.is_handicapped, race.timed),
        race.is_interrupted,
    )


def _seat_states(race: RaceState) -> dict[str, object]:
    """All that a progress message tells of each seat, by game, as values to compare."""
    people = race.shown_people()
    return {
        seat.game_id: (
            *(seat, people[seat.player_id], race.progress.get(seat.game_id)),
            race.is_here(seat.player_id) if race.starts_at is None else race.gone_since(seat),
        )
        for seat in race.seats
    }
