from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from server.accounts import lifecycle
from server.accounts.models import Handover, Player
from tests.support.accounts import browser_of, copy_of, player_in


def link_from(player):
    return browser_of(player).post("/account/continue", follow=True).context["link"]


def test_a_link_survives_previews_and_works_once(client, guest):
    link = link_from(guest)
    assert link.rpartition("/")[2] not in str(Handover.objects.values().get())
    assertContains(client.get(link), "Gus")
    assert player_in(client) is None
    client.post(link)
    assert player_in(client) == guest.pk
    assertContains(Client().post(link), "used or too old", status_code=404)


def test_opening_the_links_page_again_leads_back_and_keeps_the_link(client, guest):
    link = link_from(guest)
    assert browser_of(guest).get("/account/continue").url == "/account"
    assertContains(client.get(link), "Gus")


@pytest.mark.parametrize(("minutes", "status"), [(9, 302), (10, 404)])
def test_it_lasts_ten_minutes(client, guest, monkeypatch, minutes, status):
    link, later = link_from(guest), timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert client.post(link).status_code == status


@pytest.mark.parametrize(
    "event", [link_from, lifecycle.erase, lambda guest: lifecycle.sign_up(guest, "Gus", "secret")]
)
def test_a_newer_link_deletion_or_a_new_password_ends_it(client, guest, event):
    link = link_from(guest)
    event(guest)
    assert client.post(link).status_code == 404


def test_a_guest_in_the_other_browser_is_brought_along(guest):
    other = Player.objects.create_guest()
    browser = browser_of(other)
    browser.post(link_from(guest))
    assert (player_in(browser), guest.merged_guests.get()) == (guest.pk, other)


def test_an_account_in_the_other_browser_is_only_signed_out(guest, ann):
    browser, link = browser_of(ann), link_from(guest)
    assertContains(browser.get(link), "signs you out")
    browser.post(link)
    assert player_in(browser) == guest.pk
    assert Player.objects.filter(is_active=True).count() == 2


def test_a_reload_or_a_second_press_keeps_the_link_that_was_shown(guest):
    browser, press = browser_of(guest), {"press": "0123456789abcdef" * 2}
    link = browser.post("/account/continue", press, follow=True).context["link"]
    assert browser.get("/account/continue").context["link"] == link
    assert browser.post("/account/continue", press, follow=True).context["link"] == link
    assertContains(Client().get(link), "Gus")


def test_only_the_browser_that_used_a_link_can_press_again(client, guest):
    link = link_from(guest)
    client.get(link)
    before_the_answer = copy_of(client)
    client.post(link)
    assertContains(Client().post(link), "used or too old", status_code=404)
    before_the_answer.post(link)
    assert player_in(before_the_answer) == guest.pk


def test_a_link_can_be_pasted_where_none_can_be_opened(client, guest):
    assertContains(client.post("/continue", {"link": "hello"}), "not such a link")
    assertContains(client.post("/continue", {"link": f" {link_from(guest)} "}, follow=True), "Gus")
