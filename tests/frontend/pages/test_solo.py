import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from pytest_django.asserts import assertContains, assertNotContains

from games import solo
from games.deals import days, pool
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import LISTS_SETTLED, is_known_lost
from games.models import Daily, ProvenDeal, Race
from games.rooms.queries import find_race
from games.store.connections import client as redis
from server.accounts.models import Player
from tests.support.reference import solution

RANGE = "from 1 to 8,589,934,591"


@pytest.mark.parametrize(
    "path", ["/", "/deal/617", "/solo/deal", "/race", "/leaderboards", "/name"]
)
def test_a_visit_stores_nothing(client, path):
    assert client.get(path).status_code == 200
    assert [model.objects.count() for model in (Player, Race, Session)] == [0, 0, 0]
    assert redis().keys(f"{settings.REDIS_PREFIX}*") == []


@pytest.mark.parametrize("number", ["0", "-1", str(2**33), "abc", "1.5", "%00", "9" * 5000])
def test_a_number_that_is_no_deal_is_told_the_range(client, number):
    assertContains(client.get(f"/deal/{number}"), RANGE, status_code=404)
    assertContains(client.get(f"/leaderboards/deals/freecell/{number}"), RANGE, status_code=404)
    assertContains(client.get(f"/leaderboards?number={number}"), RANGE)
    assertContains(client.get(f"/solo/deal?number={number}"), RANGE, status_code=400)
    assertContains(client.post("/solo/start", {"number": number}), RANGE, status_code=400)


def test_a_number_is_read_as_people_write_it(client):
    answer = client.get("/solo/deal", {"number": " #11,982 "}).json()
    assert answer == {"deal": 11982, "variant": "freecell", "unwinnable": True}


def test_an_unknown_variant_is_named(client):
    assertContains(client.get("/deal/1?variant=klondike"), "“klondike”", status_code=404)


def test_home_deals_the_remembered_variant(client):
    client.cookies["fricelle_variant"] = "bakers"
    fresh = client.get("/").context["opening"]["fresh"]
    assert fresh["variant"] == "bakers"
    assert fresh["deal"] <= LISTS_SETTLED
    assert not is_known_lost(Variant.BAKERS, fresh["deal"])

    client.cookies["fricelle_variant"] = "nonsense"
    assert client.get("/").context["opening"]["fresh"]["variant"] == "freecell"


def stock_a_hard_deal():
    ProvenDeal.objects.create(deal=617, variant="freecell", band=20, line=" ".join(solution(617)))
    pool.add(Variant.FREECELL, 20, 617)


def test_home_deals_the_remembered_difficulty_and_admits_when_it_has_none(client):
    stock_a_hard_deal()
    client.cookies["fricelle_difficulty"] = "hard"
    first, second = (client.get("/").context["opening"]["fresh"] for _ in range(2))
    assert (first["deal"], first["difficulty"], first["deal_difficulty"]) == (617, "hard", "hard")
    assert (second["difficulty"], second["deal_difficulty"]) == ("hard", None)
    assertContains(client.get("/solo/deal?difficulty=cruel"), "cruel", status_code=400)


def test_an_unseen_deal_is_drawn_at_the_difficulty_asked_for(client):
    stock_a_hard_deal()
    race = client.post("/solo/start", {"difficulty": "hard", "autoplay": "true"}).json()["race"]
    assert (race["deal"], race["difficulty"], race["par"]) == (617, "hard", len(solution(617)))


def test_the_daily_tells_its_difficulty_but_not_its_number(client):
    assertContains(client.get("/daily"), "Expected difficulty")
    ProvenDeal.objects.create(deal=8123456789, variant="freecell", band=0, line="")
    Daily.objects.create(day=days.today(), deal=8123456789)
    page = client.get("/daily")
    assertContains(page, "Difficulty: easy.")
    assertNotContains(page, "8123456789")


def test_an_unfinished_game_is_resumed_at_home_and_at_its_own_address(host, host_client):
    race = solo.start(host, Rules(), 617)
    for path in "/", "/deal/617":
        assert host_client.get(path).context["opening"]["snapshot"]["race"]["code"] == race.code
    for path in "/deal/618", "/deal/617?variant=relaxed":
        assert "fresh" in host_client.get(path).context["opening"]


def test_only_an_unseen_deal_is_on_a_deal_that_the_server_chose(client):
    shown = client.post("/solo/start", {"number": "617", "autoplay": "true"}).json()["race"]
    timed = client.post("/solo/start", {"autoplay": "false"}).json()["race"]

    assert (shown["deal_typed"], shown["autoplay"], shown["status"]) == (True, True, "racing")
    assert (timed["deal_typed"], timed["autoplay"], timed["status"]) == (False, False, "racing")
    assert find_race(timed["code"]).options.time_limit_s == 7 * 24 * 60 * 60
    assert Player.objects.count() == 1
