"""Founding, joining, leaving and running a club."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.clubs import actions
from games.clubs.models import Club
from server import housekeeping
from server.accounts import lifecycle
from server.accounts.models import Player
from server.accounts.signals import player_changed
from tests.support.accounts import browser_of, new_account
from tests.support.api import Caller, refusal, text_of
from tests.support.clubs import club_of
from tests.support.engine import guests

pytestmark = pytest.mark.usefixtures("storage")


def roles(club):
    return list(club.memberships.order_by("pk").values_list("player__name", "is_owner"))


def test_joining_is_harmless_to_repeat_and_a_removed_member_stays_out():
    ann, bo = Caller.guest("Ann"), Caller.guest("Bo")
    founding = {"name": " The  Bergs ", "key": "k"}
    club = ann.post("/clubs", founding).json()
    assert ann.post("/clubs", founding).json() == club
    for invite in club["invite"], f"https://cards.example/join/{club['invite']}/ ":
        joined = bo.post("/clubs/join", {"invite": invite}).json()
    assert (joined["name"], [each["name"] for each in joined["members"]]) == (
        "The Bergs",
        ["Ann", "Bo"],
    )

    path, invitation = f"/clubs/{club['id']}", {"invite": club["invite"]}
    for _ in range(2):
        assert ann.post(f"{path}/remove", {"player": bo.player.pk}).json() == club
    assert refusal(bo.get(path)) == (403, "barred")
    assert refusal(bo.post("/clubs/join", invitation)) == (403, "barred")
    for _ in range(2):
        assert len(ann.post(f"{path}/readmit", {"player": bo.player.pk}).json()["members"]) == 2
    bo.post(f"{path}/leave")
    renewed = ann.post(f"{path}/renew-invite").json()["invite"]
    assert refusal(bo.post("/clubs/join", invitation)) == (404, "no_such_invitation")
    assert bo.post("/clubs/join", {"invite": renewed}).status_code == 200


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 41, "a\0b", None, ["a"]])
def test_a_bad_name_is_refused(name):
    assert refusal(Caller.guest("Ann").post("/clubs", {"name": name})) == (400, "invalid")
    assert not Club.objects.exists()


def test_a_full_club_and_a_player_in_too_many_are_refused(monkeypatch):
    monkeypatch.setattr(actions, "MAX_MEMBERS", 2)
    monkeypatch.setattr(actions, "MAX_CLUBS_A_PLAYER", 1)
    ann, cy = Caller.guest("Ann"), Caller.guest("Cy")
    full, other = club_of(ann.player, *guests("Bo")), club_of(*guests("Di"))
    assert refusal(cy.post("/clubs/join", {"invite": full.invite})) == (409, "club_full")
    assert ann.post("/clubs/join", {"invite": full.invite}).status_code == 200
    assert refusal(ann.post("/clubs/join", {"invite": other.invite})) == (409, "too_many_clubs")
    assert refusal(ann.post("/clubs", {"name": "More"})) == (409, "too_many_clubs")
    assert Club.objects.count() == 2


def test_a_club_is_never_left_without_an_owner():
    ann, bo, cy, di = guests("Ann", "Bo", "Cy", "Di")
    club = club_of(ann, bo, cy, di)
    actions.leave(club.pk, ann)
    assert roles(club) == [("Bo", True), ("Cy", False), ("Di", False)]
    lifecycle.erase(bo)
    assert roles(club) == [("Cy", True), ("Di", False)]

    Player.objects.filter(pk=cy.pk).update(is_active=False)
    player_changed.send(Player, player=Player.objects.get(pk=cy.pk))
    assert roles(club) == [("Cy", True), ("Di", True)]


def test_the_last_member_takes_the_club_along_and_an_idle_one_is_not_purged():
    (ann,) = guests("Ann")
    club = club_of(ann)
    Player.objects.update(last_visit=timezone.now() - timedelta(days=400))
    housekeeping.delete_expired()
    assert roles(club) == [("Ann", True)]
    actions.leave(club.pk, ann)
    assert not Club.objects.exists()


def test_a_merge_brings_the_guests_clubs_and_removals_to_the_account():
    account, (guest, other) = new_account("Ann"), guests("Guest", "Other")
    owned, shared, removed_from = (
        club_of(guest, account),
        club_of(other, account, guest),
        club_of(other, guest),
    )
    evaded = club_of(other, account)
    for club, player in (shared, guest), (removed_from, guest), (evaded, account):
        actions.remove(club.pk, other, player.pk)
    actions.join(evaded.invite, guest)

    lifecycle.merge(guest, account)
    assert roles(owned) == [("Ann", True)]
    assert roles(shared) == [("Other", True), ("Ann", False)]
    assert roles(removed_from) == roles(evaded) == [("Other", True)]
    assert {each.club for each in account.club_removals.all()} == {removed_from, evaded}


def test_a_download_names_the_players_clubs_but_not_their_invitations():
    (ann,) = guests("Ann")
    club = club_of(ann)
    download = text_of(browser_of(ann).get("/account/data"))
    assert club.name in download
    assert club.invite not in download


def test_a_restored_player_owns_a_club_that_has_been_left_to_them():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    Player.objects.filter(pk=bo.pk).update(is_active=False)
    actions.leave(club.pk, ann)
    bo.save()
    player_changed.send(Player, player=bo)
    assert club.memberships.get().is_owner


@pytest.mark.parametrize(
    ("onward", "expected"), [("/clubs", "/clubs"), ("//else.test", "/account")]
)
def test_a_guest_who_secures_their_place_is_led_back_but_only_within_the_site(onward, expected):
    [ann], password = guests("Ann"), "a long and odd phrase"
    form = {"name": "Ann", "password1": password, "password2": password}
    assert browser_of(ann).post(reverse("sign-up", query={"next": onward}), form).url == expected


def test_a_guest_is_asked_for_a_name_that_no_member_has():
    club, browser = club_of(*guests("Cy")), Client()
    page = browser.post(club.get_invitation_url(), {"name": "cy"})
    assert "A member already has this name" in page.text
    assert browser.post(club.get_invitation_url(), {"name": "Cy B"}).url == club.get_absolute_url()
    assert club.memberships.count() == 2


def test_leaving_promises_a_new_owner_only_if_someone_can_be_one():
    ann, bo = guests("Ann", "Bo")
    address = reverse("club-leave", args=[club_of(ann, bo).pk])
    assert "becomes its owner" in browser_of(ann).get(address).text
    assert "becomes its owner" not in browser_of(bo).get(address).text
    lifecycle.set_active(bo, False)
    assert "becomes its owner" not in browser_of(ann).get(address).text
