"""The sockets of one process that follow one race, and who among them is told what."""

from collections.abc import Mapping, Sequence

from games.live import protocol
from games.live.outbox import Outbox
from games.live.race import Race
from games.live.seats import Seat
from games.live.visibility import sight_of
from games.problems import Problem


class Audience:
    def __init__(self) -> None:
        self.outboxes: set[Outbox] = set()

    @property
    def player_ids(self) -> set[str]:
        return {outbox.viewer_id for outbox in self.outboxes if outbox.viewer_id}

    def tell_difference(self, before: Race, race: Race) -> None:
        """Progress where that can express the difference, and otherwise a snapshot."""
        stayed = {seat.game_id for seat in before.seats} <= {seat.game_id for seat in race.seats}
        if not stayed or _outline(before) != _outline(race):
            self.request_snapshots()
            return
        known = {_seat_state(before, seat) for seat in before.seats}
        changed = [seat for seat in race.seats if _seat_state(race, seat) not in known]
        self.tell_progress(race, changed)

    def tell_progress(self, race: Race, seats: Sequence[Seat]) -> None:
        if not seats:
            return
        if any(race.status_of(seat).has_ended for seat in seats):
            self._open_boards(race)
        # At most two spellings, however many listen.
        frames = {
            with_boards: protocol.progress(race, seats, with_boards=with_boards)
            for with_boards in {outbox.sees_all_cards for outbox in self.outboxes}
        }
        for outbox in self.outboxes:
            outbox.add_frame(frames[outbox.sees_all_cards])

    def tell_reactions(self, by_player: Mapping[str, str]) -> None:
        frame = protocol.reactions(by_player)
        for outbox in self.outboxes:
            outbox.add_frame(frame)

    def request_snapshots(self) -> None:
        # They go out in this order, and at the start no racer should wait behind a crowd.
        for outbox in sorted(self.outboxes, key=lambda outbox: outbox.viewer_id is None):
            outbox.request_snapshot()

    def dismiss(self, problem: Problem) -> None:
        for outbox in self.outboxes:
            outbox.dismiss(problem)

    def _open_boards(self, race: Race) -> None:
        """Show every board to those who have just earned the sight of them."""
        for outbox in self.outboxes:
            if not outbox.sees_all_cards and sight_of(race, outbox.viewer_id).all_cards:
                outbox.sees_all_cards = True
                outbox.add_frame(protocol.progress(race, race.seats, with_boards=True))


def _outline(race: Race) -> object:
    return (
        *(race.status, race.next_opening, race.deadline, race.next, race.round),
        *(race.host, race.door, race.options, race.is_handicapped, race.deal, race.typed_by),
        *(race.kind, race.timed, race.is_interrupted),
    )


def _seat_state(race: Race, seat: Seat) -> object:
    is_here = race.starts_at is None and race.is_here(seat.player_id)
    return (seat, race.progress.get(seat.game_id), is_here)
