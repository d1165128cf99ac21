from dataclasses import replace

import pytest

from games.freecell.rules import Variant
from games.race.options import Options
from games.race.seats import GameStatus
from tests.support.races import START, finished, lobby, progressed, racing, won
from tests.support.refusals import refused

MINUTE = 60_000


def places(race):
    return [race.places().get(seat.game_id) for seat in race.seats]


def statuses(race):
    return [race.status_of(seat) for seat in race.seats]


def test_the_countdown_ends_at_the_very_millisecond():
    race = lobby("ann").start("ann")
    assert (race.at(START - 1).status, statuses(race.at(START - 1))) == ("countdown", ["waiting"])
    assert (race.at(START).status, statuses(race.at(START))) == ("racing", ["playing"])


def test_a_lobby_lasts_a_day_and_a_race_its_time_limit():
    assert lobby("ann").deadline == 24 * 60 * MINUTE
    assert racing("ann", time_limit_s=60).deadline == START + MINUTE


def test_fifty_can_sit_and_each_of_them_may_ask_again():
    race = lobby(*map(str, range(50)))
    assert race.join("7", "again", "another game") == race
    with refused("race_full"):
        race.join("late", "late", "game-late")


@pytest.mark.parametrize(
    "change",
    [
        lambda race: race.join("cy", "cy", "game-cy"),
        lambda race: race.leave("bo"),
        lambda race: race.start("ann"),
        lambda race: race.configure("ann", Options()),
    ],
)
def test_the_countdown_closes_the_lobby(change):
    with refused("race_started"):
        change(lobby("ann", "bo").start("ann"))


def test_only_the_host_starts_and_configures():
    with refused("not_host"):
        lobby("ann", "bo").start("bo")
    with refused("not_host"):
        lobby("ann", "bo").configure("bo", Options())


def test_new_rules_reach_those_already_seated():
    race = lobby("ann", "bo").configure("ann", Options().adjusted(variant=Variant.BAKERS))
    assert [seat.rules.variant for seat in race.seats] == ["bakers", "bakers"]


def test_a_host_who_leaves_hands_over_to_someone_connected():
    race = lobby("ann", "bo", "cy")
    assert replace(race, here_until={"cy": 1}).leave("ann").host == "cy"
    assert race.leave("ann").host == "bo"
    assert race.leave("bo").host == "ann"


def test_an_emptied_lobby_cannot_start_and_goes_to_whoever_comes():
    empty = lobby("ann").leave("ann")
    with refused("not_host"):
        empty.start("ann")
    assert empty.join("bo", "bo", "game-bo").host == "bo"


def test_hosting_passes_on_after_two_minutes_away():
    race = replace(lobby("ann", "bo", "cy"), here_until={"ann": MINUTE, "cy": 60 * MINUTE})
    assert race.at(3 * MINUTE - 1).replace_absent_host().host == "ann"
    assert race.at(3 * MINUTE).replace_absent_host().host == "cy"


def test_hosting_never_passes_to_someone_who_is_away_too():
    assert lobby("ann", "bo").at(60 * MINUTE).replace_absent_host().host == "ann"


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
