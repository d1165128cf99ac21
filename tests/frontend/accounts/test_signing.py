import pytest
from pytest_django.asserts import assertContains

from server.accounts.models import Player
from tests.support.accounts import PASSWORD, browser_of, player_in, sign_in


def sign_up(client, name="Gustav", password=PASSWORD, again=None):
    data = {"name": name, "password1": password, "password2": again or password}
    return client.post("/account/sign-up", data, follow=True)


def test_a_guest_becomes_an_account_in_place(client, guest):
    browser = browser_of(guest)
    assertContains(sign_up(browser), "Your account is ready.")
    sign_in(client, " gUSTAV ")
    assert player_in(browser) == player_in(client) == Player.objects.get().pk == guest.pk


def test_a_stranger_signs_up_and_out(client):
    sign_up(client)
    assert player_in(client) == Player.objects.get(username="Gustav").pk
    client.post("/account/sign-out")
    assert player_in(client) is None


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"name": "\u0410NN"}, "looks like it"),
        ({"name": "x" * 41}, "at most 40"),
        ({"password": "x7!"}, "too short"),
        ({"password": "password"}, "too common"),
        ({"password": "gustav12"}, "too similar"),
        ({"again": "something else"}, "differ"),
    ],
)
def test_a_refused_sign_up_names_its_cause_and_stores_nothing(client, ann, typed, cause):
    assertContains(sign_up(client, **typed), cause)
    assert Player.objects.get() == ann


def test_a_guest_cannot_sign_out_and_lose_everything(guest):
    browser = browser_of(guest)
    browser.post("/account/sign-out")
    assert player_in(browser) == guest.pk


def test_signing_in_brings_the_guest_along(ann, guest):
    browser = browser_of(guest)
    assertContains(sign_in(browser, password="wrong"), "No account has this name and password.")
    assert not ann.merged_guests.exists()
    sign_in(browser)
    assert (player_in(browser), ann.merged_guests.get()) == (ann.pk, guest)


def test_so_does_signing_in_to_the_admin(guest):
    root = Player.objects.create_superuser("root", PASSWORD)
    browser_of(guest).post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert root.merged_guests.get() == guest


def test_signing_in_never_leads_to_another_site(client, ann):
    data = {"username": "Ann", "password": PASSWORD}
    assert client.post("/account/sign-in?next=//other.example", data).url == "/account"


@pytest.mark.parametrize("path", ["/name", "/race"])
def test_no_page_lets_a_guest_take_an_accounts_name(client, ann, guest, path):
    for browser in client, browser_of(guest):
        assertContains(browser.post(path, {"name": "aNN"}), "looks like it")


def test_nor_does_the_api(client, ann, guest):
    body = {"data": {"name": "\u0410nn"}, "content_type": "application/json"}
    for response in (
        client.post("/api/v1/players", **body),
        browser_of(guest).patch("/api/v1/players/me", **body),
    ):
        assertContains(response, "looks like it", status_code=400)
