import pytest
from msgspec.structs import replace

from games.race.lobby import depart
from games.race.state import DealChoice
from games.rooms.viewing import race_data, sight_of
from tests.support.races import START, finished, lobby, racing, won


def open_to(race, viewer):
    sight = sight_of(race, viewer)
    return [seat.player_id for seat in race.seats if sight.cards_of(seat)]


@pytest.mark.parametrize("viewer", ["ann", "bo", "stranger", None])
@pytest.mark.parametrize("open_boards", [False, True])
def test_before_the_start_two_deals_look_the_same(viewer, open_boards):
    waiting = lobby("ann", "bo", open_boards=open_boards)
    for race in (waiting, waiting.start().at(START - 1)):
        assert race_data(race, viewer) == race_data(replace(race, choice=DealChoice(11982)), viewer)
        assert open_to(race, viewer) == []


def test_before_the_start_only_whoever_typed_the_number_gets_it():
    race = lobby("ann", "bo", typed_by="ann")
    assert [race_data(race, viewer).deal for viewer in ("ann", "bo", None)] == [1, None, None]
    assert race_data(depart(race, "ann"), "bo").deal is None


def test_boards_open_to_players_who_have_ended_and_at_last_to_all():
    race = won(racing("ann", "bo"), "ann", 900)
    assert open_to(race, "ann") == ["ann", "bo"]
    assert open_to(race, "bo") == ["bo"]
    assert open_to(race, "stranger") == open_to(race, None) == []
    assert open_to(finished(race), None) == ["ann", "bo"]


def test_open_boards_are_open_to_spectators_but_not_to_rivals():
    race = racing("ann", "bo", open_boards=True)
    assert open_to(race, None) == ["ann", "bo"]
    assert open_to(race, "bo") == ["bo"]
