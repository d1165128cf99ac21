import pytest
from msgspec.structs import replace

from games.freecell.rules import Variant
from games.race import hosting
from games.race.lobby import depart, set_options
from games.race.options import Options
from games.race.seats import GameStatus
from tests.support.races import START, finished, joined, lobby, progressed, racing, won
from tests.support.refusals import refused

MINUTE = 60_000


def places(race):
    return [race.places().get(seat.game_id) for seat in race.seats]


def statuses(race):
    return [race.status_of(seat) for seat in race.seats]


def test_the_countdown_ends_at_the_very_millisecond():
    race = lobby("ann").start()
    assert (race.at(START - 1).status, statuses(race.at(START - 1))) == ("countdown", ["waiting"])
    assert (race.at(START).status, statuses(race.at(START))) == ("racing", ["playing"])


def test_a_lobby_lasts_a_day_and_a_race_its_time_limit():
    assert lobby("ann").deadline == 24 * 60 * MINUTE
    assert racing("ann", time_limit_s=60).deadline == START + MINUTE


def test_fifty_can_sit_and_each_of_them_may_ask_again():
    race = lobby(*map(str, range(50)))
    assert joined(race, "7") == race
    with refused("race_full"):
        joined(race, "late")


@pytest.mark.parametrize(
    "change",
    [
        lambda race: joined(race, "cy"),
        lambda race: depart(race, "bo"),
        lambda race: race.start(),
        lambda race: set_options(race, Options()),
    ],
)
def test_the_countdown_closes_the_lobby(change):
    with refused("race_started"):
        change(lobby("ann", "bo").start())


def test_only_the_host_starts_a_first_race_however_long_they_are_away():
    with refused("not_host"):
        hosting.start(lobby("ann", "bo").at(MINUTE), "bo")


def test_new_rules_reach_those_already_seated():
    race = set_options(lobby("ann", "bo"), Options(variant=Variant.BAKERS))
    assert [seat.rules.variant for seat in race.seats] == ["bakers", "bakers"]


def test_a_host_who_leaves_hands_over_to_someone_connected():
    race = lobby("ann", "bo", "cy")
    assert depart(replace(race, here_until={"cy": 1}), "ann").host == "cy"
    assert depart(race, "ann").host == "bo"
    assert depart(race, "bo").host == "ann"


def test_an_emptied_lobby_cannot_start_and_goes_to_whoever_comes():
    empty = depart(lobby("ann"), "ann")
    with refused("not_host"):
        hosting.start(empty, "ann")
    assert joined(empty, "bo").host == "bo"


def test_hosting_passes_on_after_two_minutes_away():
    race = replace(lobby("ann", "bo", "cy"), here_until={"ann": MINUTE, "cy": 60 * MINUTE})
    assert hosting.replace_absent_host(race.at(3 * MINUTE - 1)).host == "ann"
    assert hosting.replace_absent_host(race.at(3 * MINUTE)).host == "cy"


def test_hosting_never_passes_to_someone_who_is_away_too():
    assert hosting.replace_absent_host(lobby("ann", "bo").at(60 * MINUTE)).host == "ann"


def test_equal_times_share_a_place():
    race = won(won(won(racing("ann", "bo", "cy"), "ann", 900), "bo", 900), "cy", 901)
    assert places(race) == [1, 1, 3]


def test_only_winners_are_placed_before_the_finish():
    race = won(racing("ann", "bo", "cy"), "cy", 900)
    assert places(progressed(race, "bo", GameStatus.RESIGNED, home=9)) == [None, None, 1]


def test_the_others_are_placed_after_the_winners_by_cards_home():
    race = won(racing("idle", "slow", "quitter", "winner", "as slow"), "winner", 900)
    race = progressed(progressed(race, "slow", home=3), "as slow", home=3)
    race = finished(progressed(race, "quitter", GameStatus.RESIGNED, home=9))
    assert places(race) == [5, 3, 2, 1, 3]
    assert statuses(race) == ["timed_out", "timed_out", "resigned", "won", "timed_out"]
    assert [race.time_of(seat) for seat in race.seats] == [None, None, None, 900, None]


def test_a_race_is_due_to_close_when_all_have_ended_or_time_is_up():
    race = won(racing("ann", "bo"), "ann", 900)
    assert not race.at(race.deadline - 1).is_due_to_close
    assert race.at(race.deadline).is_due_to_close
    assert progressed(race, "bo", GameStatus.RESIGNED).is_due_to_close
    assert not finished(race.at(race.deadline)).is_due_to_close
