"""A request that is sent again before the first answer has come creates nothing more."""

import re

import pytest
from django.utils import timezone

from games.imports.models import ImportedSolution
from games.models import Race
from games.store import race_store
from server.accounts import lifecycle
from server.accounts.models import Player
from server.accounts.visits import OVERLAP
from tests.support.accounts import PASSWORD, copy_of, player_in
from tests.support.engine import lobby


def press_twice(browser, page, action, **fields):
    """Returns the browser as each of the two answers leaves it, and the answers."""
    press = re.search(r'name="press" value="(\w+)"', browser.get(page).text)
    form = fields | ({"press": press[1]} if press else {})
    browsers = [browser, copy_of(browser)]
    return browsers, [each.post(action, form) for each in browsers]


@pytest.mark.parametrize(
    ("page", "action", "fields"),
    [
        ("/daily", "/daily/start", {}),
        ("/race", "/race", {"name": "Ann"}),
        ("/", "/solo/start", {"key": "k"}),
    ],
)
def test_a_stranger_becomes_one_guest_with_one_race(client, page, action, fields):
    browsers, _ = press_twice(client, page, action, **fields)
    assert {*map(player_in, browsers)} == {Player.objects.get().pk}
    assert Race.objects.count() == 1


def test_a_stranger_takes_one_seat(client, host):
    code = lobby(host)
    press_twice(client, f"/r/{code}", f"/r/{code}/join")
    assert len(race_store.load(code).seats) == 2


def test_a_second_visit_to_the_form_creates_a_second_race(host_client):
    for _ in range(2):
        press_twice(host_client, "/race", "/race")
    assert Race.objects.count() == 2


@pytest.mark.parametrize("is_guest", [False, True])
def test_both_presses_of_sign_up_end_in_the_new_account(client, host_client, is_guest):
    form = {"name": "Carol", "password1": PASSWORD, "password2": PASSWORD}
    browser = host_client if is_guest else client
    browsers, _ = press_twice(browser, "/account/sign-up", "/account/sign-up", **form)
    assert {*map(player_in, browsers)} == {Player.objects.get(username="Carol").pk}


def test_another_browser_with_the_same_name_and_password_is_told_that_it_is_taken(
    client, host_client, host
):
    form = {"name": "Carol", "password1": PASSWORD, "password2": PASSWORD}
    press_twice(client, "/account/sign-up", "/account/sign-up", **form)
    browsers, answers = press_twice(host_client, "/account/sign-up", "/account/sign-up", **form)
    assert all(answer.context["form"].has_error("name") for answer in answers)
    assert {*map(player_in, browsers)} == {host.pk}


def test_an_import_is_stored_once(client):
    _, (first, second) = press_twice(client, "/import", "/import", text="#1 Ada\n5a")
    assert (first.url, ImportedSolution.objects.count()) == (second.url, 1)


def test_one_key_seats_one_bot(host, host_client, monkeypatch):
    monkeypatch.setattr("games.bots.lines.can_be_found", lambda race: True)
    code = lobby(host)
    for key in "aab":
        body = {"pace": "slow", "key": key}
        host_client.post(f"/api/v1/races/{code}/bots", body, "application/json")
    assert len(race_store.load(code).server_bots) == 2


def test_a_browsers_secret_never_leads_into_an_account(client):
    client.get("/daily")
    stolen = copy_of(client)
    client.post("/daily/start")
    account = lifecycle.sign_up(Player.objects.get(), "Carol", PASSWORD)
    stolen.post("/daily/start")
    assert player_in(stolen) not in (None, account.pk)


def test_the_next_visitor_after_a_sign_out_is_one_guest_too(client):
    press_twice(client, "/daily", "/daily/start")
    client.post("/account/sign-up", {"name": "Carol", "password1": PASSWORD, "password2": PASSWORD})
    client.post("/account/sign-out")
    press_twice(client, "/daily", "/daily/start")
    assert Player.objects.count() == 2


@pytest.mark.parametrize("has_come_back", [False, True])
def test_it_leads_to_its_guest_only_until_their_session_is_in_use(
    client, monkeypatch, has_come_back
):
    client.get("/daily")
    late = copy_of(client)
    client.post("/daily/start")
    if has_come_back:
        client.get("/rules")
    later = timezone.now() + 2 * OVERLAP
    monkeypatch.setattr(timezone, "now", lambda: later)
    late.post("/daily/start")
    assert (player_in(late) == player_in(client)) != has_come_back


@pytest.mark.parametrize("action", ["/daily/start", "/solo/start"])
def test_a_page_whose_player_has_been_signed_out_makes_no_guest(client, host, action):
    answer = client.post(action, {"player": host.pk}, headers={"Accept": "application/json"})
    assert (answer.status_code, answer.json()["code"]) == (401, "not_signed_in")
    assert (Player.objects.count(), Race.objects.count()) == (1, 0)
