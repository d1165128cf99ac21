import pytest

from games.freecell.rules import Variant
from games.models import Daily
from leaderboard import ranking
from server.accounts import lifecycle
from tests.support.accounts import PASSWORD, browser_of
from tests.support.api import Caller, refusal
from tests.support.archive import finish, play_daily, race_of, set_clock
from tests.support.engine import guests

BOARD = "deals/freecell/1"
S = 1000


def pages(client, url=f"/api/v1/leaderboards/{BOARD}"):
    while url:
        page = client.get(url).json()
        yield page["results"]
        url = page["next"]


def test_a_row_names_the_player_and_the_game():
    (ann,) = guests("Ann")
    game_id = finish(ann, 61_000, moves=80)
    row = {
        "rank": 1,
        "player": {"id": ann.pk, "name": "Ann", "is_account": False, "is_bot": False}
        | {"emblem": ann.emblem, "colour": ann.colour},
        "time_ms": 61_000,
        "moves": 80,
        "game": game_id,
        "first_sight": True,
        "flagged": False,
        "assisted": False,
    }
    answer = Caller().get(f"/leaderboards/{BOARD}").json()
    assert answer == {"results": [row], "next": None, "around_you": []}


def test_each_view_has_the_players_best_in_that_view(board):
    (ann,) = guests("Ann")
    finish(ann, 90 * S, moves=70, starts_at=1)
    finish(ann, 40 * S, moves=90, starts_at=2)
    finish(ann, 60 * S, moves=50, starts_at=3, autoplay=False)
    finish(ann, 2 * S, moves=80, starts_at=4)

    assert board(BOARD, "time_ms", "first_sight") == [(40 * S, False)]
    assert board(f"{BOARD}?first_sight=true", "time_ms", "first_sight") == [(90 * S, True)]
    assert board(f"{BOARD}?all=true", "time_ms", "flagged") == [(2 * S, True)]
    assert board(f"{BOARD}?by=moves", "moves") == [(70,)]


def test_variants_never_mix_and_handicaps_and_losses_stay_off(board):
    ann, bo = guests("Ann", "Bo")
    finish(ann, 10 * S, variant=Variant.RELAXED)
    finish(bo, 10 * S, cells=3)
    finish(bo, None)
    assert board(f"{BOARD}?all=true", "name") == []
    assert board("deals/relaxed/1", "name") == [("Ann",)]


@pytest.mark.parametrize("page_size", [1, 2, 3, 4, 8, 9])
def test_ranks_are_shared_wherever_a_page_ends(client, monkeypatch, page_size):
    monkeypatch.setattr(ranking, "PAGE_SIZE", page_size)
    times = [30, 10, 30, 20, 10, 30, 40, 30]
    for index, (player, time_s) in enumerate(zip(guests(*"ABCDEFGH"), times, strict=True)):
        finish(player, time_s * S, starts_at=1 + index // 4)
    found = list(pages(client))
    rows = [row for page in found for row in page]
    assert all(0 < len(page) <= page_size for page in found)
    assert [row["rank"] for row in rows] == [1, 1, 3, 4, 4, 4, 4, 8]
    assert sorted(row["player"]["name"] for row in rows) == list("ABCDEFGH")


def test_a_better_result_between_pages_repeats_no_row(client, monkeypatch):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 1)
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    finish(ann, 20 * S)
    finish(bo, 30 * S)
    reader = pages(client)
    next(reader)
    finish(cy, 10 * S)
    assert [(row["rank"], row["player"]["name"]) for row in next(reader)] == [(3, "Bo")]


def test_your_row_comes_with_its_neighbours_however_far_down(board, monkeypatch, client):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 2)
    you = Caller.guest("You")
    for player, time_s in zip(guests(*"ABCDEFGH"), [10, 20, 30, 30, 40, 60, 70, 80], strict=True):
        finish(player, time_s * S, starts_at=ord(player.name))
    finish(you.player, 50 * S)
    around = board(BOARD, "rank", "name", caller=you, part="around_you")
    assert around == [(3, "D"), (5, "E"), (6, "You"), (7, "F"), (8, "G")]

    client.force_login(you.player)
    context = client.get(f"/leaderboards/{BOARD}").context
    assert [row.rank for row in context["page"].rows + context["around_you"]] == [
        1,
        2,
        3,
        5,
        6,
        7,
        8,
    ]


def test_filters_rank_among_friends_or_among_accounts(board):
    you = Caller.guest("You")
    friend, stranger = guests("Friend", "Stranger")
    race_of((you.player, None), (friend, None), number=2)
    for player, time_s in (stranger, 10), (friend, 20), (you.player, 30):
        finish(player, time_s * S)
    lifecycle.sign_up(friend, "Friend", PASSWORD, "")

    assert board(f"{BOARD}?friends=true", "rank", "name", caller=you) == [(1, "Friend"), (2, "You")]
    assert board(f"{BOARD}?friends=true", "name") == []
    assert board(f"{BOARD}?accounts=true", "rank", "name") == [(1, "Friend")]


def test_a_board_with_only_flagged_wins_says_so_and_leads_to_them(client):
    address, offer = (
        f"/leaderboards/{BOARD}?by=moves",
        'href="?by=moves&amp;all=true" rel="nofollow">Show',
    )
    assert "Nobody holds this record" in client.get(address).text
    finish(*guests("Ann"), 2 * S)

    page = client.get(address).text
    assert offer in page
    assert "Nobody holds this record" not in page
    assert "Ann" in client.get(f"{address}&all=true").text
    assert offer not in client.get(f"{address}&accounts=true").text.replace(
        "&amp;accounts=true", ""
    )


def test_the_daily_does_not_give_itself_away_by_its_flagged_wins(client, monkeypatch):
    set_clock(monkeypatch, "2026-05-05T20:00")
    play_daily(*guests("Ann"), 2 * S, "2026-05-05T10:00")
    address = f"/leaderboards/deals/freecell/{Daily.objects.get().deal}"
    assert "Nobody holds this record" in client.get(address).text
    set_clock(monkeypatch, "2026-05-06T01:00")
    assert "The only wins here" in client.get(address).text


def test_a_page_past_the_end_leads_back(client):
    finish(*guests("Ann"), 30 * S)
    assert "There are no more results" in client.get(f"/leaderboards/{BOARD}?after=99999.0.a").text


@pytest.mark.parametrize("players", [1, 30])
def test_the_queries_are_as_many_however_full_the_page(django_assert_num_queries, players):
    you = Caller.guest("You")
    for player in you.player, *guests(*map(str, range(players))):
        finish(player, 10 * S)
    with django_assert_num_queries(9):
        assert len(you.get(f"/leaderboards/{BOARD}").json()["results"]) == min(players + 1, 25)


@pytest.mark.parametrize(
    "path",
    [
        "deals/spider/1",
        "form/spider",
        "ratings/spider",
        f"{BOARD}?after=x",
        f"{BOARD}?after={'9' * 30}.1.a",
        f"{BOARD}?by=luck",
        "daily/2026-02-30",
        "daily/20260101",
        "daily/0001-01-01",
        "daily/yesterday",
        "months/2026-13",
    ],
)
def test_a_board_that_cannot_exist_is_refused(client, path):
    assert refusal(Caller().get(f"/leaderboards/{path}")) == (400, "invalid")
    assert client.get(f"/leaderboards/{path}").status_code == 404


def test_the_filter_of_friends_holds_on_the_overview_and_from_board_to_board():
    ann, bo, stranger = guests("Ann", "Bo", "Stranger")
    race_of((ann, 60_000), (bo, None), rated=True)
    race_of((stranger, 60_000), (*guests("Other"), None), number=2, rated=True)
    overview = browser_of(ann).get("/leaderboards?friends=true")
    assert [row.standing.player for row in overview.context["rated"]["rows"]] == [ann, bo]
    for page in overview, browser_of(ann).get("/leaderboards/ratings/bakers?friends=true"):
        assert 'href="/leaderboards/streaks?friends=true"' in page.text
        assert 'href="/leaderboards/ratings/freecell?friends=true"' in page.text
