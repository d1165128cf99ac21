import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.deals import choosing
from games.models import Game
from games.race.seats import Handicap
from games.rooms import actions
from leaderboard.models import DealTally
from leaderboard.rebuilding import rebuild
from tests.support.engine import age, guests, lobby, play, run_worker, running_race
from tests.support.reference import solution


def pages_that_lead_to(player, game):
    """Every list that has this game or its race, and the pages that those link to."""
    return [
        *("/leaderboards", "/leaderboards/deals/freecell/1?all=true", "/replays"),
        *(f"/players/{player.pk}", f"/api/v1/players/{player.pk}/games"),
        *(f"/api/v1/players/{player.pk}", "/api/v1/leaderboards/deals/freecell/1?all=true"),
        *(f"/replay/{game}", f"/replay/{game}/all", f"/replay/{game}/json"),
    ]


def still_racing(ann, bo):
    code = running_race(ann, bo, open_boards=True)
    return code, play(code, ann, solution())


def finished(ann, bo, **options):
    code = running_race(ann, bo, **options)
    play(code, bo, ["5a", "resign"])
    return code, play(code, ann, solution())


def between_rounds(ann, bo):
    return finished(ann, bo, rounds=2)


def with_a_second_rematch_open(ann, bo):
    code, game = finished(ann, bo)
    second = actions.start(actions.rematch(code, ann).code, ann).code
    play(second, ann, ["resign"])
    run_worker()
    actions.rematch(second, ann)
    return code, game


@pytest.mark.parametrize(
    "play_in_room", [still_racing, finished, between_rounds, with_a_second_rematch_open]
)
def test_no_public_page_gives_the_code_of_a_room(client, play_in_room):
    ann, bo = guests("Ann", "Bo")
    code, game = play_in_room(ann, bo)
    run_worker()
    assertContains(client.get(f"/players/{ann.pk}"), game)
    for path in pages_that_lead_to(ann, game):
        assertNotContains(client.get(path), code, msg_prefix=path)
    player = Client()
    player.force_login(ann)
    assertContains(player.get(f"/replay/{game}/all"), f"/r/{code}?results")


@pytest.fixture
def handicapped(monkeypatch):
    """Bo has two cells and starts late. Returns Ann, Bo, her win and his game."""
    monkeypatch.setattr(choosing, "is_proven_with_fewer_cells", lambda number, rules: True)
    ann, bo = guests("Ann", "Bo")
    code = lobby(ann, bo)
    actions.handicap(code, ann, bo.pk, Handicap(cells=2, delay_ms=30_000))
    actions.start(code, ann)
    age(code, 31_000)
    games = play(code, ann, solution()), play(code, bo, ["5a", "5b", "resign"])
    run_worker()
    return ann, bo, *games


def test_a_handicap_is_shown_and_exported(client, handicapped):
    _, bo, _, game = handicapped
    for path in (f"/players/{bo.pk}", "/replays", f"/replay/{game}", f"/replay/{game}/all"):
        assertContains(client.get(path), "2 cells", msg_prefix=path)
        assertContains(client.get(path), "started 0:30.0 late", msg_prefix=path)
    listed = client.get(f"/api/v1/players/{bo.pk}/games").json()["results"][0]
    for exported in (listed, client.get(f"/replay/{game}/json").json()):
        assert exported.items() >= {"cells": 2, "delay_ms": 30_000, "handicapped": True}.items()
    notation = client.get(f"/replay/{game}/notation").text
    imported = client.post("/import", {"text": f"{notation} 6c"}, follow=True)
    assert imported.context["recording"]["rules"]["cells"] == 2
    assertContains(imported, "move 3 (6c)")


def test_a_handicapped_race_sets_no_record(client, handicapped):
    ann, _, win, _ = handicapped
    Game.objects.update(flagged=False)
    profile = client.get(f"/api/v1/players/{ann.pk}").json()
    assert (profile["wins"], profile["bests"], profile["records"]) == (1, {}, [])
    assertContains(client.get("/replays"), win)
    assertNotContains(client.get("/replays?order=best"), win)
    assert not DealTally.objects.exists()
    rebuild()
    assert not DealTally.objects.exists()


def test_quick_match_is_offered_on_the_one_rating_board_that_it_fills(client):
    freecell, bakers = (client.get(f"/leaderboards/ratings/{v}") for v in ("freecell", "bakers"))
    for words in "From quick matches", 'href="/quick"':
        assertContains(freecell, words)
        assertNotContains(bakers, words)
