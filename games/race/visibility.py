"""Who may see what. Pages, the API and sockets all ask here."""

from typing import NamedTuple

from games.race.seats import GameStatus, Seat
from games.race.state import RaceState, RaceStatus


class Sight(NamedTuple):
    """What one viewer may see of a race, beyond everyone's progress and silhouette."""

    deal_number: bool
    own_cards: bool
    all_cards: bool
    viewer_id: str | None

    def cards_of(self, seat: Seat) -> bool:
        """Whether that seat's whole board and moves are open to the viewer."""
        return self.all_cards or (self.own_cards and seat.player_id == self.viewer_id)


def sight_of(race: RaceState, viewer_id: str | None) -> Sight:
    seat = race.seat_of(viewer_id)
    status = race.status_of(seat) if seat else None
    typed_it = viewer_id is not None and viewer_id == race.typed_by
    if not race.is_revealed or status is GameStatus.WAITING:
        return Sight(typed_it, own_cards=False, all_cards=False, viewer_id=viewer_id)
    # A player who starts later could watch from a second window, or look at a big screen.
    if _is_days_secret(race, viewer_id) or (seat is None and race.next_opening):
        return Sight(typed_it, own_cards=seat is not None, all_cards=False, viewer_id=viewer_id)
    all_cards = race.status is RaceStatus.FINISHED or (
        status.has_ended if status else race.options.open_boards
    )
    return Sight(True, own_cards=seat is not None, all_cards=all_cards, viewer_id=viewer_id)


def _is_days_secret(race: RaceState, viewer_id: str | None) -> bool:
    if race.day is None or race.day_is_over:
        return False
    return viewer_id not in race.day_winners and not race.has_won_the_day(viewer_id)
