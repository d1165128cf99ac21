"""The name that signs an account in changes only on its own page."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from server.accounts.models import Player
from tests.support.accounts import PASSWORD, browser_of, new_account, player_in, sign_in


def signs_in(name):
    client = Client()
    sign_in(client, name)
    return player_in(client)


@pytest.mark.parametrize("path", ["/race", "/quick", "/daily/start", "/name"])
def test_a_name_typed_for_a_game_is_shown_and_does_not_sign_in(ann, path):
    browser_of(ann).post(path, {"name": "Mum"})
    ann.refresh_from_db()
    assert (ann.name, signs_in("Ann"), signs_in("Mum")) == ("Mum", ann.pk, None)


def test_nor_does_one_given_to_the_api(ann):
    answer = browser_of(ann).patch("/api/v1/players/me", {"name": "Mum"}, "application/json")
    assert (answer.json()["name"], signs_in("Ann")) == ("Mum", ann.pk)


def test_both_names_are_reserved_until_the_account_lets_one_go(ann, guest):
    ann.rename("Mum")
    for name in "Ann", "MUM", "Мum":
        with pytest.raises(ValidationError):
            guest.rename(name)
    with pytest.raises(ValidationError):
        new_account("Mum")
    ann.rename("Ann")
    guest.rename("Mum")


def test_the_account_page_changes_it_for_the_password(ann):
    browser = browser_of(ann)
    assertContains(browser.get("/account/username"), "no longer signs you in")
    browser.post("/account/username", {"username": "Carol", "password": "a guess"})
    assert signs_in("Ann") == ann.pk
    browser.post("/account/username", {"username": "Carol", "password": PASSWORD})
    assert (signs_in("Carol"), signs_in("Ann")) == (ann.pk, None)
    assert Player.objects.get(pk=ann.pk).name == "Carol"


def test_the_daily_asks_only_those_without_a_name_of_their_own(client, guest):
    assertContains(client.get("/daily"), 'name="name"')
    assertContains(browser_of(Player.objects.create_guest()).get("/daily"), 'name="name"')
    assertNotContains(browser_of(guest).get("/daily"), 'name="name"')
