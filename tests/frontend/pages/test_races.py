import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.race.options import Options
from games.race.state import MAX_SEATS
from games.rooms import actions
from games.rooms.queries import find_race
from server.accounts.models import Player

DEAL = 8_123_456_789


@pytest.fixture
def race(host):
    return actions.create_race(host, Options(countdown_s=30), DEAL)


def names(race):
    return [seat.name for seat in find_race(race.code).seats]


def test_an_invitation_says_who_invites_and_seats_nobody(client, race):
    assertContains(client.get(f"/r/{race.code}"), "<bdi>Bjørn Åsen</bdi> invites you")
    assert Player.objects.count() == 1


def test_joining_without_a_name_makes_one_up(client, race):
    assertRedirects(client.post(f"/r/{race.code}/join"), f"/r/{race.code}")
    assert len(names(race)[1].split()) == 2


def test_a_refused_name_is_kept_in_its_field(client, race):
    response = client.post(f"/r/{race.code}/join", {"name": "x" * 41})
    assertContains(response, "at most 40 characters")
    assertContains(response, "x" * 41)
    assert Player.objects.count() == 1


def test_whoever_joins_a_moment_too_late_is_told_so(client, host, race):
    actions.start(race.code, host)
    response = client.post(f"/r/{race.code}/join", {"name": "Ada"}, follow=True)
    assertContains(response, "This race has begun")
    assert names(race) == ["Bjørn Åsen"]


def test_a_full_race_offers_watching(client, race):
    for _ in range(MAX_SEATS - 1):
        actions.join(race.code, Player.objects.create_guest())
    response = client.get(f"/r/{race.code}")
    assertContains(response, "This race is full")
    assertNotContains(response, "/join")


@pytest.mark.parametrize("spelling", ["{}", " {} ", "http://example.org/r/{}", "/r/{}/?watch"])
def test_a_code_is_read_in_any_case_and_from_a_pasted_link(client, race, spelling):
    response = client.get("/race/find", {"code": spelling.format(race.code.lower())})
    assertRedirects(response, f"/r/{race.code}")


@pytest.mark.parametrize("path", ["/r/AAAAAA", "/r/OOPS", "/race/find?code=<b>"])
def test_an_unknown_code_gets_a_page_that_helps(client, path):
    response = client.get(path)
    for help_offered in "No race has that code", "Find the race", "Create a race":
        assertContains(response, help_offered, status_code=404)


def test_only_the_host_who_typed_it_finds_the_deal_in_the_page(client, host, host_client, race):
    client.post(f"/r/{race.code}/join")
    for _ in "lobby", "countdown":
        assertNotContains(client.get(f"/r/{race.code}"), str(DEAL))
        assertContains(host_client.get(f"/r/{race.code}"), str(DEAL))
        assert host_client.get(f"/r/{race.code}").context["snapshot"]["layout"] is None
        if find_race(race.code).starts_at is None:
            actions.start(race.code, host)


def test_the_moves_of_a_live_race_are_hidden_on_their_page(client, host, host_client):
    race = actions.start(actions.create_race(host, Options(countdown_s=0)).code, host)
    path = f"/replay/{race.seats[0].game_id}"
    assertContains(client.get(path, headers={"Accept": "text/html"}), "hidden", status_code=403)
    assertContains(host_client.get(path), "Bjørn Åsen")


@pytest.mark.parametrize(
    ("public", "network", "opened_at", "expected"),
    [
        ("", "", "localhost:8000", "http://localhost:8000"),
        ("", "http://192.168.1.5:8000", "127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "0.0.0.0:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "den.local:8000", "http://den.local:8000"),
        ("https://example.org", "http://192.168.1.5:8000", "[::1]:8000", "https://example.org"),
    ],
)
def test_the_link_is_one_that_friends_can_open(
    settings, host_client, race, public, network, opened_at, expected
):
    settings.PUBLIC_URL, settings.NETWORK_URL, settings.ALLOWED_HOSTS = public, network, ["*"]
    page = host_client.get(f"/r/{race.code}", headers={"Host": opened_at}).text
    assert f'value="{expected}/r/{race.code}"' in page
    assert ("Nobody else can open this link" in page) == ("localhost" in expected)


def test_a_host_finds_the_way_back_to_an_open_lobby(host_client, race):
    assertContains(host_client.get("/race"), f'href="/r/{race.code}"')


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/race", "/race"), ("//example.org", "/"), ("https://example.org", "/"), ("admin", "/")],
)
def test_a_new_name_reaches_the_lobby_and_leads_back(
    committing, host_client, race, wanted, reached
):
    assertRedirects(host_client.post(f"/name?next={wanted}", {"name": "Ada"}), reached)
    assert names(race) == ["Ada"]
