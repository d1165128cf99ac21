import pytest

from leaderboard import ranking
from tests.support.api import Caller, refusal
from tests.support.engine import guests

BOARD = "/leaderboards/deals/freecell/1"


def pages(client, url=f"/api/v1{BOARD}"):
    while url:
        page = client.get(url).json()
        yield page["results"]
        url = page["next"]


@pytest.mark.usefixtures("db")
def test_a_deal_that_nobody_has_won_has_an_empty_board():
    assert Caller().get(BOARD).json() == {"results": [], "next": None}


def test_a_row_names_the_player_and_the_game(finish):
    (ann,) = guests("Ann")
    game_id = finish(ann, 61_000)
    assert Caller().get(f"{BOARD}?all=true").json()["results"] == [
        {
            "rank": 1,
            "player": {"id": ann.pk, "name": "Ann"},
            "time_ms": 61_000,
            "moves": 80,
            "game": game_id,
            "first_sight": True,
        }
    ]


@pytest.mark.parametrize("page_size", [1, 2, 3, 4, 8, 9])
def test_ranks_are_shared_wherever_a_page_ends(finish, client, monkeypatch, page_size):
    monkeypatch.setattr(ranking, "PAGE_SIZE", page_size)
    times = [30, 10, 30, 20, 10, 30, 40, 30]
    for index, (player, time_ms) in enumerate(zip(guests(*"ABCDEFGH"), times, strict=True)):
        finish(player, time_ms, starts_at=1 + index // 4)
    found = list(pages(client))
    rows = [row for page in found for row in page]
    assert all(0 < len(page) <= page_size for page in found)
    assert [row["rank"] for row in rows] == [1, 1, 3, 4, 4, 4, 4, 8]
    assert sorted(row["player"]["name"] for row in rows) == list("ABCDEFGH")


def test_a_better_result_between_pages_repeats_no_row(finish, client, monkeypatch):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 1)
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    finish(ann, 20)
    finish(bo, 30)
    reader = pages(client)
    next(reader)
    finish(cy, 10)
    assert [(row["rank"], row["player"]["name"]) for row in next(reader)] == [(3, "Bo")]


@pytest.mark.parametrize("players", [1, 55])
def test_a_page_takes_three_queries_however_full(finish, django_assert_num_queries, players):
    for player in guests(*map(str, range(players))):
        finish(player, 10)
    with django_assert_num_queries(3):
        assert len(Caller().get(BOARD).json()["results"]) == min(players, 50)


@pytest.mark.usefixtures("db")
@pytest.mark.parametrize(
    "path",
    ["/leaderboards/deals/spider/1", f"{BOARD}?after=x", f"{BOARD}?after={'9' * 30}.1.a"],
)
def test_a_bad_variant_or_cursor_is_refused(path):
    assert refusal(Caller().get(path)) == (400, "invalid")
