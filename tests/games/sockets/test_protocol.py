from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from games.explanations import explain
from games.freecell.play import Action
from games.freecell.refusals import IllegalMoveError, Reason
from games.freecell.rules import Rules
from games.problems import Problem, ProblemError
from games.race.history import MAX_ACTIONS, Entry, GameHistory
from games.race.presentation import present_history
from games.race.state import MAX_SEATS
from games.race.visibility import Viewer
from games.sockets import protocol
from server.accounts.likeness import MAX_NAME_LENGTH
from tests.support.races import finished, racing

API_MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text()


def test_the_largest_snapshot_is_within_the_limit_of_daphne():
    race = finished(racing(*map(str, range(MAX_SEATS))))
    seats = tuple(replace(seat, name="🃏" * MAX_NAME_LENGTH) for seat in race.seats)
    attempt = GameHistory(Rules(), 1)
    history = present_history([Entry(604_800_000, Action.parse("13v4"))] * (MAX_ACTIONS + 1))
    race, sight = replace(race, seats=seats), Viewer("0").sight_of(race)
    frame = protocol.snapshot(race, sight, attempt, msgspec.json.encode(history))
    assert len(frame.encode()) < 2**20


@pytest.mark.parametrize("error", [*map(ProblemError, Problem), *map(IllegalMoveError, Reason)])
def test_every_refusal_has_a_message_and_is_in_the_manual(error):
    explanation = explain(error)
    assert explanation["message"].endswith(".")
    assert f"`{explanation['code']}`" in API_MANUAL
