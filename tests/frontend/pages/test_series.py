import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.race.options import Options
from games.rooms import actions
from games.rooms.queries import find_race
from server.accounts.models import Player
from tests.support.engine import play, run_worker


@pytest.fixture
def first(host):
    return actions.create_race(host, Options(countdown_s=0, rounds=2)).code


def play_out(code, host):
    actions.start(code, host)
    play(code, host, ["resign"])
    run_worker()
    return find_race(code).next


def test_the_first_link_leads_to_the_current_round_and_then_to_the_podium(
    client, host, host_client, first
):
    second = play_out(first, host)
    assertRedirects(client.get(f"/r/{first}?watch"), f"/r/{second}?watch=")
    assertContains(host_client.get(f"/r/{second}"), f'/r/{first}" aria-label="Link to this race"')
    assertContains(client.get(f"/r/{first}/series"), "The series so far")

    play_out(second, host)
    assertRedirects(host_client.get(f"/r/{first}"), f"/r/{first}/series")
    assertRedirects(client.get(f"/r/{second}"), f"/r/{first}/series")
    assertContains(host_client.get(f"/r/{second}"), "data-results")
    assertContains(client.get(f"/r/{first}/series"), "<bdi>Bjørn Åsen</bdi> wins the series")


def test_a_round_in_play_offers_the_next_and_no_ghosts(client, host, first):
    actions.start(first, host)
    invitation = client.get(f"/r/{first}")
    assertContains(invitation, "Join the next round")
    assertNotContains(invitation, "ghosts")
    assertContains(client.post(f"/r/{first}/join", {"name": "Cy"}, follow=True), "data-stage")
    assert [person.name for person in find_race(first).round.waiting] == ["Cy"]


def test_whoever_is_turned_away_is_told_why(client, host, first):
    pest = Player.objects.create_guest()
    actions.join(first, pest)
    actions.remove(first, host, pest.pk, bar=True)
    actions.lock(first, host, True)
    assertContains(client.post(f"/r/{first}/join", follow=True), "has locked this room")
    client.force_login(pest)
    assertContains(client.post(f"/r/{first}/join", follow=True), "has removed you")


def test_a_single_race_has_no_podium(client, host):
    code = actions.create_race(host, Options()).code
    assertRedirects(client.get(f"/r/{code}/series"), f"/r/{code}")


def test_the_points_of_a_voided_win_are_marked(client, host, first):
    second = play_out(first, host)
    play_out(second, host)
    assertNotContains(client.get(f"/r/{first}/series"), "voided")
    host.games.filter(race=second).update(voided=True)
    cells = client.get(f"/r/{first}/series").text.split('<td class="number soft">')[1:]
    assert ["voided" in cell for cell in cells] == [False, True]
