"""With a site password, a stranger gets the door and nothing else."""

import pytest
from django.test import Client

from games import solo
from games.clubs import actions as clubs
from games.freecell.rules import Rules
from games.rooms import actions
from server.accounts import admission
from server.accounts.models import Handover, Player, Token
from server.accounts.throttling import DOOR_GUESSES
from tests.access.route_table import ROWS, send
from tests.support.api import Caller, refusal, text_of
from tests.support.engine import guests, lobby, play, running_race

PASSWORD = "blåbær 7"


@pytest.fixture
def set_password(storage, settings):
    def set_password(password):
        settings.SITE_PASSWORD = password
        admission.adopt_password()

    set_password(PASSWORD)
    return set_password


def knock(password, browser=None, **fields):
    browser = browser or Client()
    return browser, browser.post("/door", {"password": password, **fields})


def is_in(browser):
    return browser.get("/leaderboards").status_code == 200


def test_every_route_gives_a_stranger_only_the_door(scene_at, settings):
    scene = scene_at("finished")
    settings.SITE_PASSWORD = PASSWORD
    admission.adopt_password()
    clubs.renew_all_invitations()
    faults = []
    for method, route in ROWS.keys() - {("GET", "/healthz"), ("GET", "/door")}:
        # The host has a session from when the site was public, which is no way in.
        for role in "anonymous", "host":
            with scene.trial() as effects:
                response = send(scene, role, method, route)
            text = text_of(response)
            is_door = "site_private" in text if route.startswith("/api/") else "Come in" in text
            written = effects.tables - {"django_session", "accounts_player"} or effects.keys
            if response.status_code != 401 or not is_door or "Hilda’s" in text or written:
                faults.append((method, route, role, response.status_code, written))
    assert faults == []
    assert Client().get("/nowhere").status_code == 401
    assert Client().get("/healthz").status_code == 200
    assert refusal(Caller(scene.tokens["host"]).get("/deals/1")) == (401, "site_private")


@pytest.mark.usefixtures("set_password")
def test_the_password_leads_on_to_where_one_was_going_on_this_site():
    assert Client().get("/deal/7?variant=bakers").context["next"] == "/deal/7?variant=bakers"
    browser, wrong = knock("blåbær 8")
    assert (wrong.status_code, is_in(browser)) == (401, False)

    browser, right = knock(" bla\N{COMBINING RING ABOVE}bær 7 ", next="/deal/7")
    assert (right.url, is_in(browser), Player.objects.count()) == ("/deal/7", True, 0)
    assert "private" in browser.get("/rules")["Cache-Control"]
    for elsewhere in "//other.example", "https://other.example", "home":
        assert knock(PASSWORD, next=elsewhere)[1].url == "/"


@pytest.mark.usefixtures("set_password")
def test_only_an_open_rooms_link_or_a_clubs_invitation_lets_in():
    [host] = guests("Hilda")
    club, waiting, running = clubs.found(host, "Kin"), lobby(host), running_race(host)
    actions.lock(locked := lobby(host), host, locked=True)
    play(finished := running_race(host), host, ["resign"])
    alone = solo.start(host, Rules(), 1).code

    def lets_in(path):
        browser = Client()
        browser.get(path)
        return is_in(browser)

    invitations = [f"/r/{waiting}", f"/r/{running.lower()}", f"/join/{club.invite}"]
    invitations += [f"/daily?invite={club.invite}"]
    others = [f"/r/{code}" for code in (locked, finished, alone, "AAAAAA", f"{waiting}/screen")]
    others += ["/join/" + "0" * 16, "/daily?invite=", f"/clubs/{club.pk}"]
    assert [path for path in invitations + others if lets_in(path)] == invitations
    assert knock(waiting.lower())[1].url == f"/r/{waiting}"


def test_a_new_password_shuts_out_browsers_tokens_and_rooms_until_they_come_again(set_password):
    browser, _ = knock(PASSWORD)
    room = browser.post("/race", {"name": "Hilda"}).url
    program = Caller(Token.objects.issue(Player.objects.get()))
    its_guest = Caller(program.post("/players").json()["token"])
    assert [each.get("/deals/1").status_code for each in (program, its_guest)] == [200, 200]

    set_password("another")
    assert (is_in(browser), knock(PASSWORD)[1].status_code) == (False, 401)
    assert [each.get("/deals/1").status_code for each in (program, its_guest)] == [401, 401]

    knock("another", browser)
    assert browser.get(room).status_code == 200
    assert [each.get("/deals/1").status_code for each in (program, its_guest)] == [200, 401]
    assert Client().get(room).status_code == 401


def test_a_room_from_a_public_spell_lets_nobody_in_afterwards(set_password):
    set_password("")
    code = lobby(*guests("Hilda"))
    set_password(PASSWORD)
    assert Client().get(f"/r/{code}").status_code == 401


@pytest.mark.usefixtures("set_password")
def test_wrong_guesses_are_limited_and_right_ones_are_not(settings):
    settings.RATE_LIMITS = True
    [host], (inside, _), stranger = guests("Hilda"), knock(PASSWORD), Client()
    code = lobby(host)
    play(finished := running_race(host), host, ["resign"])
    for _ in range(DOOR_GUESSES.attempts // 2):
        assert knock(PASSWORD)[1].status_code == 302
        assert stranger.get(f"/r/{finished}").status_code == 401
        assert stranger.get("/r/AAAAAA").status_code == 401
        assert knock("a guess", stranger)[1].status_code == 401

    assert stranger.get(f"/r/{code}").status_code == 429
    assert knock(PASSWORD, stranger)[1].status_code == 429
    assert is_in(inside)


@pytest.mark.usefixtures("set_password")
def test_the_metrics_token_opens_only_the_metrics(settings):
    settings.METRICS_TOKEN = "scrape"
    prometheus = Client(headers={"Authorization": "Bearer scrape"})
    assert [prometheus.get(path).status_code for path in ("/metrics", "/")] == [200, 401]


def test_a_recovery_link_lets_in_only_as_a_player_who_has_been_let_in(set_password):
    [guest] = guests("Hilda")
    link = f"/continue/{Handover.objects.issue(guest, 'key')}"
    assert Client().get(link).status_code == 401
    admission.admit(guest)
    assert Client().get(link).status_code == 200
