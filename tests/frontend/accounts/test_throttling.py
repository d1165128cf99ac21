import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from games.store import connections
from server.accounts.models import Player
from tests.support.accounts import PASSWORD, browser_of, new_account, player_in, sign_in


def guess(name="Ann", times=10):
    return {sign_in(Client(), name, "wrong").status_code for _ in range(times)}


def test_ten_guesses_close_one_name_for_at_most_five_minutes(client, ann, settings):
    bob = new_account("Bob")
    assert guess("ann", 5) | guess("ANN", 5) == {200}
    assertContains(sign_in(client), "Try again in 5\xa0min.", status_code=429)
    assert player_in(client) is None
    sign_in(client, "Bob")
    assert player_in(client) == bob.pk

    redis = connections.client()
    [key] = redis.keys(f"{settings.REDIS_PREFIX}allowance:password:*")
    redis.expire(key, 100)
    assert guess(times=1) == {429}
    assert 0 < redis.ttl(key) <= 100


def test_a_name_without_an_account_is_treated_alike():
    assert guess("Nobody") == {200}
    assert guess("Nobody", 1) == {429}


def test_a_stranger_cannot_shut_out_the_owners_browser(ann):
    own, other = browser_of(ann), browser_of(new_account("Bob"))
    for browser in own, other:
        browser.post("/account/sign-out")
    guess()
    assert (sign_in(own).status_code, sign_in(other).status_code) == (302, 429)


def test_the_admins_login_shares_the_count(client):
    Player.objects.create_superuser("root", PASSWORD)
    guess("root")
    response = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assertContains(response, "Too many wrong passwords")


@pytest.mark.parametrize(
    ("path", "field"), [("/account/delete", "password"), ("/account/password", "old_password")]
)
def test_confirming_a_password_is_throttled_too(ann, path, field):
    browser = browser_of(ann)
    for _ in range(10):
        assertContains(browser.post(path, {field: "wrong"}), "not your password")
    assertContains(browser.post(path, {field: PASSWORD}), "Too many wrong passwords")


def test_the_limits_can_be_lifted(ann, settings):
    settings.RATE_LIMITS = False
    assert guess(times=11) == {200}
