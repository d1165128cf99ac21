import pytest

from games import models, solo
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import LISTS_SETTLED, is_known_lost
from games.race.kinds import Kind
from games.rooms import actions, creating
from games.rooms.queries import find_race
from games.store import race_store
from games.store.player_races import unfinished_races
from tests.support.engine import age, expire, guests, lobby, play, run_worker, running_race
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("storage")

DAY_MS = 24 * 60 * 60 * 1000


def test_a_code_is_never_given_out_twice(monkeypatch):
    codes = iter(["AAAAAA", "AAAAAA", "CCCCCC"])
    monkeypatch.setattr(creating, "new_code", lambda: next(codes))
    (ann,) = guests("Ann")
    expire(lobby(ann))
    assert lobby(ann) == "CCCCCC"
    with refused("race_expired"):
        find_race("AAAAAA")


def test_a_solo_game_can_be_resumed_for_a_week():
    (ann,) = guests("Ann")
    running_race(ann)
    code = solo.start(ann, Rules(), 617).code
    age(code, 6 * DAY_MS)
    assert [race.code for race in unfinished_races(ann.pk, Kind.SOLO)] == [code]
    age(code, DAY_MS)
    assert unfinished_races(ann.pk, Kind.SOLO) == []


def test_a_drawn_deal_is_drawn_again_for_another_variant():
    (ann,) = guests("Ann")
    race = actions.configure(lobby(ann, deal=None), ann, variant=Variant.BAKERS)
    assert race.deal <= LISTS_SETTLED
    assert not is_known_lost(Variant.BAKERS, race.deal)


def test_a_typed_deal_stays_until_the_host_gives_it_up():
    (ann,) = guests("Ann")
    code = lobby(ann, deal=2**32)
    assert actions.configure(code, ann, variant=Variant.BAKERS).deal == 2**32
    drawn = actions.configure(code, ann, deal=None)
    assert (drawn.deal != 2**32, drawn.choice.typed_by) == (True, None)


def test_a_rematch_keeps_the_options_and_hides_a_new_deal():
    ann, bo = guests("Ann", "Bo")
    code = running_race(ann, bo, deal=2**32, variant=Variant.RELAXED, time_limit_s=60)
    play(code, bo, ["resign"])
    rematch = actions.rematch(code, bo)
    assert (rematch.status, rematch.host, rematch.choice.typed_by) == ("lobby", ann.pk, None)
    assert rematch.options == race_store.load(code).options
    assert rematch.deal != 2**32
    assert race_store.load(code).next == rematch.code


def test_a_race_long_past_has_a_rematch_and_another_if_that_one_expires():
    (ann,) = guests("Ann")
    code = running_race(ann)
    play(code, ann, ["resign"])
    run_worker()
    expire(code)
    first = actions.rematch(code, ann).code
    assert actions.rematch(code, ann).code == first
    expire(first)
    second = actions.rematch(code, ann).code
    assert find_race(code).next == second != first


def test_archiving_does_not_forget_the_rematch():
    (ann,) = guests("Ann")
    code = running_race(ann)
    play(code, ann, ["resign"])
    rematch = actions.rematch(code, ann)
    run_worker()
    assert models.Race.objects.get(pk=code).next_id == rematch.code


def test_renaming_again_mends_a_rename_that_never_reached_redis(committing):
    (ann,) = guests("Ann")
    code = lobby(ann)
    ann.name = "Anne"
    ann.save()
    ann.rename("Anne")
    assert race_store.load(code).seats[0].name == "Anne"
