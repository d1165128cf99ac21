"""As much of the socket's first message as the table needs, put in the page to spare it a wait."""

from games.deals.sealed import unseal
from games.freecell.deals import deal
from games.race.presentation import Data, present_history, present_race
from games.race.state import RaceState
from games.race.visibility import sight_of
from games.rooms.queries import found_in


def opening_snapshot(race: RaceState, viewer_id: str | None) -> Data:
    """Raises ProblemError."""
    race, seat = unseal(race, {viewer_id}), race.seat_of(viewer_id)
    snapshot = {"race": present_race(race, viewer_id), "you": viewer_id}
    if seat and sight_of(race, viewer_id).own_cards:
        history = present_history(found_in(race, seat).history)
        return snapshot | {"layout": deal(race.deal).to_data(), "history": history}
    return snapshot | {"layout": None, "history": []}
