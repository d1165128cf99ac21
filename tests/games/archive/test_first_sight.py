import pytest

from games.deals import pool
from games.models import Game
from tests.support.engine import age, guests, play, run_worker, running_race

pytestmark = pytest.mark.usefixtures("storage")


@pytest.fixture(autouse=True)
def _always_the_same_draw(monkeypatch):
    monkeypatch.setattr(pool, "draw_winnable", lambda *_: 1)


def resign(code, player):
    game_id = play(code, player, ["resign"])
    run_worker()
    return game_id


def first_sights():
    return set(Game.objects.filter(first_sight=True).values_list("id", flat=True))


def test_a_typed_deal_is_a_first_sight_for_nobody():
    ann, bo = guests("Ann", "Bo")
    code = running_race(ann, bo, deal=1)
    resign(code, ann)
    resign(code, bo)
    assert (Game.objects.count(), first_sights()) == (2, set())


def test_a_drawn_deal_is_a_first_sight_once_for_each_player():
    ann, bo = guests("Ann", "Bo")
    earlier, later = running_race(ann, deal=None), running_race(ann, bo, deal=None)
    age(earlier, 1000)
    first, _, newcomer = resign(earlier, ann), resign(later, ann), resign(later, bo)
    assert first_sights() == {first, newcomer}


def test_an_earlier_game_counts_though_it_ends_later():
    (ann,) = guests("Ann")
    earlier, later = running_race(ann, deal=1), running_race(ann, deal=None)
    age(earlier, 1000)
    resign(later, ann)
    resign(earlier, ann)
    assert (Game.objects.count(), first_sights()) == (2, set())
