"""The socket's first message, put in the page so that the table need not wait for it."""

from games.live.presentation import Data, present_history, present_race
from games.live.race import Race
from games.live.visibility import sight_of
from games.queries import find_game


def opening_snapshot(race: Race, viewer_id: str | None) -> Data:
    seat, history, board = race.seat_of(viewer_id), [], None
    if seat and sight_of(race, viewer_id).own_cards:
        attempt = find_game(seat.game_id, viewer_id).attempt
        history, board = attempt.history, attempt.play.board.to_data()
    return {
        "race": present_race(race, viewer_id),
        "you": viewer_id,
        "history": present_history(history),
        "board": board,
    }
