import pytest
from msgspec.structs import replace

from games.solver.difficulty import Difficulty
from leaderboard.rebuilding import rebuild
from tests.support.api import Caller
from tests.support.archive import deliver, ended_race, finish
from tests.support.engine import guests

pytestmark = pytest.mark.usefixtures("storage")


def rows(path, field):
    """The same before and after a rebuild."""
    live = Caller().get(f"/leaderboards/{path}").json()["results"]
    rebuild()
    assert Caller().get(f"/leaderboards/{path}").json()["results"] == live
    return [row[field] for row in live]


def test_an_assisted_win_counts_only_among_all():
    [ann] = guests("Ann")
    finish(ann, 90_000, typed=True)
    race = ended_race((ann, 60_000), typed=True, starts_at=2)
    deliver(replace(race, seats=(replace(race.seats[0], assisted=True),)))

    assert rows("deals/freecell/1", "time_ms") == [90_000]
    assert rows("deals/freecell/1?all=true", "time_ms") == [60_000]


def test_games_of_a_chosen_difficulty_stay_off_the_form_board():
    [ann] = guests("Ann")
    for number in range(1, 11):
        finish(ann, 90_000, number=number, starts_at=number)
    for number in range(11, 21):
        race = ended_race((ann, 30_000), number=number, starts_at=number)
        deliver(replace(race, options=race.options.adjusted(difficulty=Difficulty.EASY)))

    assert rows("form/freecell", "median_ms") == [90_000]
    assert rows("deals/freecell/11?first_sight=true", "time_ms") == [30_000]
