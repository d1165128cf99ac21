"""The socket's first message, put in the page so that the table need not wait for it."""

from games.daily.secrecy import unseal
from games.live.presentation import Data, present_own_game, present_race
from games.live.race import Race
from games.live.visibility import sight_of
from games.queries import find_game


def opening_snapshot(race: Race, viewer_id: str | None) -> Data:
    race, seat, attempt = unseal(race, {viewer_id}), race.seat_of(viewer_id), None
    if seat and sight_of(race, viewer_id).own_cards:
        attempt = find_game(seat.game_id, viewer_id).attempt
    race_data = present_race(race, viewer_id)
    return {"race": race_data, "you": viewer_id, **present_own_game(race, attempt)}
