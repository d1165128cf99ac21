"""One player holds only so many live races, so that no page's cost grows with their number."""

import pytest

from games import solo
from games.freecell.rules import Rules
from games.models import Game
from games.race.kinds import Kind
from games.rooms import actions, creating
from games.store import player_races, race_store
from tests.support.engine import guests, lobby, play, run_worker, running_race
from tests.support.refusals import refused


@pytest.fixture(autouse=True)
def _few(storage, monkeypatch):
    monkeypatch.setattr(creating, "MOST_OPEN_RACES", 3)


def open_codes(player):
    return {race.code for race in player_races.unfinished_races(player.pk, *Kind)}


def test_the_oldest_solo_game_runs_out_of_time_and_is_kept_with_its_moves():
    (ann,) = guests("Ann")
    oldest = solo.start(ann, Rules(), 1).code
    play(oldest, ann, ["5a"])
    later = {solo.start(ann, Rules(), number).code for number in (2, 3, 4)}
    assert open_codes(ann) == later
    run_worker()
    game = Game.objects.get()
    assert (game.race_id, game.status, game.moves) == (oldest, "timed_out", 1)


def test_joining_gives_up_the_oldest_lobby_and_never_a_race_with_others():
    ann, bo = guests("Ann", "Bo")
    racing, left, kept = running_race(ann, bo), lobby(ann, bo), lobby(ann)
    joined = actions.join(lobby(*guests("Cy")), ann).code
    assert open_codes(ann) == {racing, kept, joined}
    assert race_store.load(left).host == bo.pk


def test_with_nothing_to_give_up_one_more_is_refused():
    (ann,) = guests("Ann")
    for _ in range(3):
        running_race(ann)
    with refused("rate_limited"):
        lobby(ann)


def test_races_that_were_left_or_have_finished_take_no_room():
    (ann,) = guests("Ann")
    kept = solo.start(ann, Rules(), 1).code
    for _ in range(4):
        actions.leave(lobby(ann), ann)
        play(solo.start(ann, Rules(), 2).code, ann, ["resign"])
    assert open_codes(ann) == {kept}
