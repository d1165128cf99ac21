"""Who may see what of a race. This is the only place that decides it.

`games.rooms.viewing.sight_of` looks up the facts about a viewer that a race does not hold.
"""

from enum import Enum, auto
from typing import NamedTuple

from games.race.seats import GameStatus, Seat
from games.race.state import RaceState, RaceStatus


class Detail(Enum):
    """How much is told of a game."""

    # How far it came, and nothing that would let anyone follow it from move to move.
    PROGRESS = auto()
    # Also its silhouette and its counts, after each move.
    OUTLINE = auto()
    BOARD = auto()


class Sight(NamedTuple):
    """What one viewer may see of a race."""

    viewer_id: str | None
    deal_number: bool
    own_cards: bool
    # Of the race's seats.
    detail: Detail
    # Whether they may learn which race came next, whose code lets them into its room.
    next_race: bool
    # Whether the deal's seal is what keeps things from them.
    is_sealed: bool

    @property
    def all_cards(self) -> bool:
        return self.detail is Detail.BOARD

    def cards_of(self, seat: Seat) -> bool:
        """Whether that seat's whole board and moves are open to the viewer."""
        return self.all_cards or (self.own_cards and seat.player_id == self.viewer_id)


class Viewer(NamedTuple):
    """Someone who looks at one race. With the defaults, they have earned sight of nothing."""

    id: str | None
    # The seal on the race's deal has ended, or they have won a game under it.
    is_past_seal: bool = False
    # The race that this one borrows its deal from shows them all its cards.
    sees_source: bool = False

    def sight_of(self, race: RaceState) -> Sight:
        seat = race.seat_of(self.id)
        status = race.status_of(seat) if seat else None
        has_earned = self.is_past_seal or race.has_earned_sight(self.id)
        is_sealed = race.choice.began_sealed and not has_earned
        has_begun = race.is_revealed and status is not GameStatus.WAITING
        # A player who starts later could watch from a second window, or look at a big screen.
        is_open = has_begun and not is_sealed and not (seat is None and race.next_opening)
        # The host of a rated race could be playing it as a second guest.
        oversees = race.is_seatless_host(self.id) and not race.options.rated
        is_done = race.status is RaceStatus.FINISHED or (
            status.has_ended if status else race.options.open_boards or oversees
        )
        # A line on a borrowed deal is an answer to the race that it comes from, which may be on.
        spoils_source = race.kind.policy.borrows_deal and seat is None and not self.sees_source
        if is_open and is_done and not spoils_source:
            detail = Detail.BOARD
        elif is_sealed and race.choice.seal and seat is None:
            detail = Detail.PROGRESS
        else:
            detail = Detail.OUTLINE
        return Sight(
            viewer_id=self.id,
            deal_number=is_open or (self.id is not None and self.id == race.choice.typed_by),
            own_cards=has_begun and seat is not None,
            detail=detail,
            next_race=may_follow(race, self.id),
            is_sealed=is_sealed,
        )


def may_follow(race: RaceState, viewer_id: str | None) -> bool:
    """Whether the race's code leads this viewer on to the races that followed it.

    A room's code is known only to those who were sent it. Any other race's code is public.
    """
    if race.room_code or race.has_place_for(viewer_id):
        return True
    return any(tally.person.id == viewer_id for tally in race.round.earlier)
