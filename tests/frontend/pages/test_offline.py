"""The server's part in playing without it: the stored pages, and games that are sent later."""

from datetime import timedelta

import pytest
from django.test import Client

from games.deals import days
from games.freecell.winnable import FREECELL_LOST, FREECELL_SETTLED
from games.models import Daily, Game
from tests.support.accounts import browser_of, new_account, player_in
from tests.support.engine import guests
from tests.support.reference import solution

GAME = {"key": "k", "number": 1, "autoplay": "true", "actions": " ".join(solution())}


def send(browser, **fields):
    return browser.post("/solo/finished", GAME | fields, headers={"accept": "application/json"})


@pytest.mark.parametrize("name", ["table", "rules", "notice"])
def test_a_stored_page_is_the_same_for_everyone_and_sets_no_cookie(storage, name):
    own = browser_of(new_account("Annabel")).get(f"/offline/nb/{name}")
    assert own.text == Client().get(f"/offline/nb/{name}").text
    assert ('lang="nb"' in own.text, "Annabel" in own.text, [*own.cookies]) == (True, False, [])


def test_a_visitors_game_goes_once_to_the_guest_that_they_become(storage):
    browser = Client()
    first, second = send(browser).json(), send(browser).json()
    assert first == second == {"you": player_in(browser), "game": first["game"], "status": "won"}
    assert Game.objects.get().timed is False


def test_a_game_goes_to_nobody_but_its_player(storage):
    ann, bo = guests("Ann", "Bo")
    for browser in Client(), browser_of(bo):
        assert send(browser, player=ann.pk).json()["code"] == "not_signed_in"
    assert not Game.objects.exists()


@pytest.mark.parametrize("actions", ["", "5a", "hh resign", "nonsense", "undo " * 20_000], ids=len)
def test_what_is_no_whole_game_is_refused(storage, actions):
    assert send(Client(), actions=actions).json()["code"] in ("invalid", "not_a_whole_game")
    assert not Game.objects.exists()


def test_a_day_that_nobody_opened_has_a_deal_to_practise_that_is_stored_nowhere(storage):
    def deal_of(days_ago):
        return Client().get(f"/daily/{days.today() - timedelta(days_ago)}").context["past_deal"]

    deals = [*map(deal_of, (1, 2, 1))]
    assert deals[0] == deals[2] != deals[1]
    assert all(0 < each <= FREECELL_SETTLED and each not in FREECELL_LOST for each in deals)
    assert not Daily.objects.exists()
