import pytest
from django.db import OperationalError, connection
from django.test import Client
from pytest_django.asserts import assertContains

from leaderboard.durations import duration
from server.accounts.throttling import RateLimit


def test_an_unknown_address_gets_the_sites_own_page(client):
    assertContains(client.get("/nowhere"), "There is no page at this address", status_code=404)
    assertContains(client.get("/replay/nothing"), "No game has that id", status_code=404)


@pytest.mark.parametrize(
    ("address", "words", "way_on"),
    [
        ("deals/freecell/1?after=9", "senere side av listen", "/leaderboards/deals/freecell/1"),
        ("deals/freecell/1?by=luck", "«by» i adressen", "/leaderboards/deals/freecell/1"),
        ("ratings/bakers?friends=maybe", "«friends» i adressen", "/leaderboards/ratings/bakers"),
        ("ratings/poker", "«poker»", "/"),
        ("deals/freecell/0", "heltall", "/"),
    ],
)
def test_a_bad_address_of_a_board_is_explained_to_a_person(client, address, words, way_on):
    page = client.get(f"/leaderboards/{address}", headers={"Accept-Language": "nb"})
    assertContains(page, words, status_code=404)
    assertContains(page, f'primary wide" href="{way_on}"', status_code=404)


@pytest.mark.parametrize("accept", ["text/html", "application/json"])
def test_a_limit_says_how_long_to_wait(client, monkeypatch, settings, accept):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("frontend.views.imports.IMPORTED_KB", RateLimit("imports", 0, 150))
    answer = client.post("/import", {"text": "#1\n5a"}, headers={"Accept": accept})
    assertContains(answer, "Try again in 3", status_code=429)
    assert answer["Retry-After"] == "150"


def test_a_page_does_not_speak_of_tokens_or_routes(client):
    assertContains(client.get("/quick/offers"), "needs cookies", status_code=401)
    assertContains(client.post("/quick/bot/warp"), "no page at this address", status_code=404)


def test_a_browser_without_cookies_is_told_so():
    response = Client(enforce_csrf_checks=True).post("/race")
    assertContains(response, "needs cookies", status_code=403)


def test_without_redis_pages_say_to_try_again_and_a_stranger_can_still_play(
    client, host_client, settings, tmp_path
):
    settings.REDIS_URL = f"unix://{tmp_path}/absent.sock"
    assertContains(host_client.get("/r/AAAAAA"), "Try again", status_code=503)
    answer = host_client.post("/solo/start", headers={"Accept": "application/json"})
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert client.get("/").status_code == 200


def test_the_page_about_a_failed_database_needs_no_database(host_client):
    def fail(*arguments):
        raise OperationalError

    with connection.execute_wrapper(fail):
        for path in "/", "/no-such-page":
            assertContains(host_client.get(path), "Try again", status_code=503)


@pytest.mark.parametrize(
    ("milliseconds", "text"),
    [(0, "0:00.0"), (59_999, "0:59.9"), (83_450, "1:23.4"), (7_283_400, "2:01:23.4")],
)
def test_times_are_written_as_a_stopwatch_shows_them(milliseconds, text):
    assert duration(milliseconds) == text
