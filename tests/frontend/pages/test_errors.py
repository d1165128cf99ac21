import pytest
from django.db import OperationalError, connection
from django.test import Client
from pytest_django.asserts import assertContains

from frontend.templatetags.fricelle import duration


def test_an_unknown_address_gets_the_sites_own_page(client):
    assertContains(client.get("/nowhere"), "There is no page at this address", status_code=404)
    assertContains(client.get("/replay/nothing"), "No game has that id", status_code=404)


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
        assertContains(host_client.get("/"), "Try again", status_code=503)


@pytest.mark.parametrize(
    ("milliseconds", "text"),
    [(0, "0:00.0"), (59_999, "0:59.9"), (83_450, "1:23.4"), (7_283_400, "2:01:23.4")],
)
def test_times_are_written_as_a_stopwatch_shows_them(milliseconds, text):
    assert duration(milliseconds) == text
