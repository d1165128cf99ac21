"""Signing in, when the browser's guest and the account have both begun today's daily."""

from datetime import timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.clubs import actions as clubs
from games.daily import challenge
from games.deals import days
from games.models import Game
from games.store import race_store
from games.tournaments.models import Tournament
from server.accounts.models import Player
from tests.support.accounts import PASSWORD, browser_of, new_account, player_in, sign_in
from tests.support.api import Caller
from tests.support.clubs import club_of
from tests.support.engine import age, guests, play, run_worker
from tests.support.reference import LONG_DEALS_LINE

pytestmark = pytest.mark.usefixtures("todays_deal", "committing")
HOUR = timedelta(hours=1)


@pytest.fixture
def ann(storage):
    return new_account("Ann")


@pytest.fixture
def guest(storage):
    return guests("Gus")[0]


def attempt(player, actions=(), minutes_ago=1):
    code = challenge.attempt(player).code
    age(code, minutes_ago * 60_000)
    play(code, player, actions)
    run_worker()
    return code


def ranked():
    results = Caller().get(f"/leaderboards/daily/{days.today()}").json()["results"]
    return [(row["player"]["name"], row["first_sight"]) for row in results]


@pytest.mark.parametrize("untouched", [[], ["resign"]], ids=["still open", "given up"])
def test_an_earlier_attempt_without_a_move_takes_nothing_from_a_win(ann, guest, untouched):
    pressed = attempt(guest, untouched, minutes_ago=5)
    attempt(ann, LONG_DEALS_LINE)
    browser = browser_of(guest)
    assert sign_in(browser).url == "/account"
    assert ranked() == [("Ann", True)]
    assert race_store.load(pressed).kind == "solo"
    assertNotContains(browser.get("/"), "Back to the daily")

    if not untouched:
        play(pressed, ann, ["4a", "resign"])
        run_worker()
    assert ranked() == [("Ann", True)]
    practice = Game.objects.get(race=pressed)
    assert (practice.race.kind, practice.first_sight) == ("solo", False)


def test_the_guests_win_counts_if_the_account_had_only_pressed_start(ann, guest):
    attempt(ann, minutes_ago=5)
    attempt(guest, LONG_DEALS_LINE)
    sign_in(browser_of(guest))
    assert ranked() == [("Ann", True)]


@pytest.fixture
def asked(ann, guest):
    """A browser whose guest moved first, and which has just given the winner's password."""
    attempt(guest, ["4a", "undo"], minutes_ago=5)
    attempt(ann, LONG_DEALS_LINE)
    browser = browser_of(guest)
    form = {"username": "Ann", "password": PASSWORD, "next": "/rules"}
    assertContains(browser.post("/account/sign-in", form, follow=True), "takes away a ranked win")
    return browser


def test_nothing_happens_until_the_player_has_chosen(asked, guest):
    assert (player_in(asked), ranked()) == (guest.pk, [("Ann", True)])


@pytest.mark.parametrize(("games", "board"), [("leave", [("Ann", True)]), ("bring", [])])
def test_the_guests_games_can_be_left_behind(asked, ann, guest, games, board):
    assert asked.post("/account/guest", {"games": games}).url == "/rules"
    assert (player_in(asked), ranked()) == (ann.pk, board)
    assert Player.objects.get(pk=guest.pk).is_active == (games == "leave")


def test_leaving_the_games_behind_loses_no_club_and_gets_around_no_removal(asked, ann, guest):
    (bo,) = guests("Bo")
    owned, joined, barred = club_of(guest, bo), club_of(bo, guest), club_of(bo, guest, ann)
    clubs.remove(barred.pk, bo, ann.pk)
    cup = Tournament.objects.create(creator=guest, starts_at=days.now(), ends_at=days.now() + HOUR)
    assertContains(asked.get("/account/guest"), "You join its clubs")
    asked.post("/account/guest", {"games": "leave"})
    assert dict(ann.memberships.values_list("club", "is_owner")) == {
        owned.pk: True,
        joined.pk: False,
    }
    assert (guest.memberships.count(), [*ann.tournaments_made.all()]) == (3, [cup])


def test_a_new_password_ends_the_offer(asked, ann, guest):
    ann.set_password("another one entirely")
    ann.save()
    asked.post("/account/guest", {"games": "leave"})
    assert player_in(asked) == guest.pk


@pytest.mark.parametrize("actions", [["4a"], ["4a", "resign"]], ids=["still open", "given up"])
def test_the_guests_earlier_practice_is_asked_about_too(ann, guest, actions):
    attempt(guest, ["resign"], minutes_ago=9)
    practice = challenge.practise(guest).code
    age(practice, 5 * 60_000)
    play(practice, guest, actions)
    attempt(ann, LONG_DEALS_LINE)
    assert sign_in(browser_of(guest)).url == "/account/guest"


def test_practice_without_a_move_takes_nothing_either(ann, guest):
    attempt(guest, ["resign"], minutes_ago=9)
    practice = challenge.practise(guest).code
    age(practice, 5 * 60_000)
    attempt(ann, LONG_DEALS_LINE)
    assert sign_in(browser_of(guest)).url == "/account"
    play(practice, ann, ["resign"])
    run_worker()
    assert ranked() == [("Ann", True)]


def test_staying_a_guest_ends_the_offer(asked, guest):
    asked.post("/account/guest", {"games": "stay"})
    asked.post("/account/guest", {"games": "leave"})
    assert player_in(asked) == guest.pk


def test_the_admins_login_does_not_merge_a_rank_away(asked, ann, guest):
    Player.objects.filter(pk=ann.pk).update(is_staff=True)
    answer = asked.post("/admin/login/", {"username": "Ann", "password": PASSWORD})
    assertContains(answer, "/account/sign-in first")
    assert (player_in(asked), ranked()) == (guest.pk, [("Ann", True)])
