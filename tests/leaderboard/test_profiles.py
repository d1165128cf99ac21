from base64 import b64encode
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from leaderboard import profiles
from tests.support.api import Caller, refusal
from tests.support.archive import finish, race_of
from tests.support.engine import guests

S = 1000


def test_a_profile_sums_up_a_players_games(client):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    first_sight = finish(ann, 80 * S, moves=90, starts_at=1)
    fastest = finish(ann, 50 * S, moves=95, starts_at=2)
    finish(ann, S, moves=30, starts_at=3)
    race_of((ann, None), (bo, 60 * S), (cy, None), number=2, starts_at=4, rated=True)
    fewest = race_of((ann, 90 * S, 60), (bo, None), number=3, starts_at=5).seats[0].game_id

    found = Caller().get(f"/players/{ann.pk}").json()
    assert (found["games"], found["wins"]) == (5, 4)
    assert found["win_streaks"] == {"current": 1, "longest": 3}
    assert {name: game["id"] for name, game in found["bests"].items()} == {
        "fastest": fastest,
        "first_sight": first_sight,
        "fewest_moves": fewest,
    }
    assert found["ratings"] == [{"variant": "freecell", "rating": 1468, "provisional": True}]
    records = [(r["rival"]["name"], r["wins"], r["ties"], r["losses"]) for r in found["records"]]
    assert records == [("Bo", 1, 0, 1), ("Cy", 0, 1, 0)]

    page = client.get(f"/players/{ann.pk}")
    assertContains(page, "<dd>80%</dd>")
    assertContains(page, "<polyline", count=4)


def test_the_game_list_is_paged_newest_first(client):
    (ann,) = guests("Ann")
    games = [finish(ann, None, starts_at=order + 1) for order in range(51)]
    first = Caller().get(f"/players/{ann.pk}/games").json()
    second = client.get(first["next"]).json()
    assert [game["id"] for game in first["results"] + second["results"]] == games[::-1]
    pages = [client.get(f"/players/{ann.pk}?page={number}") for number in (1, 2, 3)]
    assert [game.pk for page in pages for game in page.context["games"]] == games[::-1]
    assertContains(pages[1], "Page 2 of 3")


def test_a_profile_costs_no_query_for_each_game(client, django_assert_num_queries):
    ann, bo = guests("Ann", "Bo")

    def play_and_look(number):
        race_of((ann, 60 * S), (bo, None), number=number, starts_at=number, rated=True)
        finish(ann, None, starts_at=100 + number)
        client.get(f"/players/{ann.pk}")  # The first look also measures the thinking time.

    play_and_look(1)
    with CaptureQueriesContext(connection) as few:
        client.get(f"/players/{ann.pk}")
    expected = len(few)
    play_and_look(2)
    with django_assert_num_queries(expected):
        client.get(f"/players/{ann.pk}")


def test_each_variant_has_its_latest_rating_and_its_own_history():
    ann, bo = guests("Ann", "Bo")
    race_of((ann, None), (bo, 60 * S), number=2, starts_at=1, rated=True, variant="relaxed")
    for order in 2, 3:
        race_of((ann, 60 * S), (bo, None), number=order + 1, starts_at=order, rated=True)

    freecell, relaxed = profiles.profile_of(ann, None).ratings
    assert (freecell.variant, relaxed.variant) == ("freecell", "relaxed")
    assert [each.rating for each in profiles.rating_history(relaxed)] == [
        1500,
        relaxed.skill.rating,
    ]
    began, first, latest = (each.rating for each in profiles.rating_history(freecell))
    assert 1500 == began < first < latest == freecell.skill.rating


@pytest.mark.parametrize("player_id", ["nobody", "A" * 12, "%00"])
def test_an_unknown_player_is_refused(client, player_id):
    assert refusal(Caller().get(f"/players/{player_id}")) == (404, "no_such_player")
    assertContains(client.get(f"/players/{player_id}"), "No player has that id", status_code=404)


@pytest.mark.parametrize("cursor", ["p=abc", "p=2026-02-30", "o=x"])
def test_a_made_up_cursor_is_refused(cursor):
    (ann,) = guests("Ann")
    path = f"/players/{ann.pk}/games?cursor={quote(b64encode(cursor.encode()))}"
    assert refusal(Caller().get(path)) == (400, "invalid")
