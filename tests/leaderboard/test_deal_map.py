import pytest
from django.test import Client

from games import solo
from games.daily import challenge
from games.freecell.rules import Rules, Variant
from leaderboard.models import StartingPoint
from server.accounts import lifecycle
from tests.support.accounts import browser_of, new_account
from tests.support.api import Caller, refusal
from tests.support.archive import finish
from tests.support.engine import play, run_worker
from tests.support.reference import solution
from tests.support.tournaments import finish as close
from tests.support.tournaments import play_deal, tournament_on

WON = 60_000


@pytest.fixture
def ann(storage, committing):
    return Caller.guest("Ann")


def listed(owner, viewer=None, query=""):
    return (viewer or Caller()).get(f"/players/{owner.player.pk}/deals/freecell{query}")


def page(caller, **query):
    return browser_of(caller.player).get("/deals", query)


def test_the_map_has_each_won_or_tried_deal_of_its_variant_once(ann):
    for number, time_ms in (5, WON), (1, None), (1, WON), (1, WON), (2, None), (32_001, WON):
        finish(ann.player, time_ms, number=number)
    finish(ann.player, WON, number=3, variant=Variant.BAKERS)

    assert listed(ann).json() == {"won": [1, 5], "tried": [2]}
    assert listed(ann, query="?from=5&to=32004").json()["won"] == [5, 32_001]
    shown = page(ann).context
    states = [card.state for card in shown["drawing"].cards()[:5]]
    assert (shown["gap"], states) == (2, ["won", "tried", "untouched", "untouched", "won"])
    paths = shown["drawing"].thousands()[0].paths
    assert paths == {"tried": "M1 0h1", "won": "M0 0h1M4 0h1"}


@pytest.mark.parametrize("query", ["from=1&to=32001", "from=9&to=8", "from=0", "to=x"])
def test_a_bad_range_is_refused(ann, query):
    assert refusal(listed(ann, query=f"?{query}")) == (400, "invalid")
    if query != "from=1&to=32001":
        assert Client().get(f"/deals?{query}").status_code == 400


def test_the_last_deals_have_a_short_map(ann):
    assert listed(ann, query=f"?from={2**33 - 1}").status_code == 200
    assert page(ann, **{"from": 2**33 - 5}).context["last"] == 2**33 - 1


def test_a_starting_point_is_where_the_map_goes_on_and_it_passes_over_11982(ann):
    finish(ann.player, WON, number=11_981)
    browser_of(ann.player).post("/deals/start", {"number": "11,981"})
    assert page(ann).context["gap"] == 11_983
    assert listed(ann).json()["won"] == [11_981]

    browser_of(ann.player).post("/deals/start", {"number": "40000"})
    assert [page(ann).context[name] for name in ("first", "gap")] == [32_001, 40_000]

    account = new_account("Anna")
    lifecycle.merge(ann.player, account)
    assert StartingPoint.objects.get().player == account
    lifecycle.erase(account)
    assert not StartingPoint.objects.exists()


def test_the_daily_is_only_on_the_maps_that_its_winners_see(ann, monkeypatch):
    bo = Caller.guest("Bo")
    monkeypatch.setattr("games.deals.pool.draw_daily", lambda day: 1)
    play(challenge.attempt(ann.player).code, ann.player, solution())
    play(challenge.attempt(bo.player).code, bo.player, ["resign"])
    run_worker()

    empty = {"won": [], "tried": []}
    assert [listed(ann).json(), listed(ann, bo).json(), listed(bo, bo).json()] == [empty] * 3
    assert browser_of(bo.player).get(f"/players/{ann.player.pk}/deals").context["gap"] == 1
    assert (listed(ann, ann).json()["won"], listed(bo, ann).json()["tried"]) == ([1], [1])

    # Someone who has typed the number would learn more from its absence.
    play(solo.start(bo.player, Rules(), 1).code, bo.player, ["resign"])
    run_worker()
    assert (listed(bo, bo).json()["tried"], listed(bo).json()) == ([1], empty)


def test_a_tournaments_deal_is_on_no_map_until_it_closes(ann):
    cup = tournament_on(ann.player, 1)
    play_deal(cup, ann.player, solution())
    run_worker()
    assert listed(ann, ann).json()["won"] == []
    close(cup)
    assert listed(ann).json()["won"] == [1]
