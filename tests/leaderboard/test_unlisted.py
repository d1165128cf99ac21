"""Races and players that keep off public lists."""

import pytest

from games.ghosts.actions import race_late
from games.matching.offers import suggest_ghost
from leaderboard import friends, rebuilding
from leaderboard.deal_map import map_of
from leaderboard.leagues.models import SeasonRow
from leaderboard.leagues.updating import update_leagues
from leaderboard.models import DealTally, Standing
from server.accounts import lifecycle
from tests.support.accounts import browser_of, new_account
from tests.support.api import Caller, refusal
from tests.support.archive import finish, play_daily, race_of, set_clock
from tests.support.clubs import club_of
from tests.support.engine import guests

S = 1000
LISTS = (
    *("/replays", "/replays?show=races", "/replays?show=games", "/replays?order=best"),
    *("/replays?deal=1", "/leaderboards", "/leaderboards/deals/freecell/1?all=true"),
    "/api/v1/players?name=a",
)


def lists_naming(client, name):
    return [path for path in LISTS if name in client.get(path).text]


def keep_off_lists(player, **form):
    assert browser_of(player).post("/account/privacy", form).status_code == 302
    player.refresh_from_db()


@pytest.mark.parametrize("is_rebuilt", [False, True])
def test_an_unlisted_race_is_on_no_list_board_or_profile_but_its_players_own(client, is_rebuilt):
    ann, bo, stranger = guests("Annika", "Boris", "Stranger")
    game = race_of((ann, 60 * S), (bo, 90 * S), unlisted=True).seats[0].game_id
    if is_rebuilt:
        rebuilding.rebuild()
    assert lists_naming(client, "Annika") == []
    assert not Standing.objects.exists()
    assert not DealTally.objects.exists()
    assert suggest_ghost(stranger.pk, 60 * S) is None
    for path in (f"/players/{ann.pk}", f"/api/v1/players/{ann.pk}"):
        page, own_page = client.get(path).text, browser_of(ann).get(path).text
        assert (game in page, "Boris" in page) == (False, False)
        assert (game in own_page, "Boris" in own_page) == (True, True)
    assert Caller().get(f"/players/{ann.pk}/games").json()["results"] == []
    assert client.get(f"/replay/{game}").status_code == 200


def test_an_unlisted_race_cannot_be_rated():
    host = Caller.guest("Hilda")
    assert refusal(host.post("/races", {"rated": True, "unlisted": True}))[1] == "cannot_be_rated"
    code = host.post("/races", {"rated": True}).json()["code"]
    assert host.patch(f"/races/{code}", {"unlisted": True}).json()["rated"] is False


def test_a_player_leaves_every_public_list_and_comes_back(client, board):
    ann, bo, stranger = guests("Annika", "Boris", "Stranger")
    race_of((ann, 60 * S), (bo, 90 * S))
    finish(ann, 70 * S, starts_at=10**6, typed=True)
    assert lists_naming(client, "Annika") == [*LISTS]

    keep_off_lists(ann, unlisted="on")
    assert lists_naming(client, "Annika") == []
    assert "Annika" not in client.get(f"/replays?player={ann.pk}").text
    assert "Annika" not in client.get(f"/players/{bo.pk}").text
    assert suggest_ghost(stranger.pk, 60 * S).player == bo
    assert board("deals/freecell/1", "rank", "name") == [(1, "Boris")]
    among_friends = board("deals/freecell/1?friends=true", "rank", "name", caller=Caller.of(bo))
    assert among_friends == [(1, "Annika"), (2, "Boris")]
    for end in ("", "/games", "/deals/freecell"):
        assert refusal(Caller.of(stranger).get(f"/players/{ann.pk}{end}"))[1] == "profile_unlisted"
        assert Caller.of(bo).get(f"/players/{ann.pk}{end}").status_code == 200
    for end in ("", "/deals"):
        assert client.get(f"/players/{ann.pk}{end}").status_code == 403
        assert browser_of(ann).get(f"/players/{ann.pk}{end}").status_code == 200

    keep_off_lists(ann)
    assert lists_naming(client, "Annika") == [*LISTS]


def test_an_unlisted_player_keeps_their_league_and_their_streak(monkeypatch):
    set_clock(monkeypatch, "2026-03-02T13:00")
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    keep_off_lists(ann, unlisted="on")
    game = play_daily(ann, 60 * S, "2026-03-02T12:00")
    play_daily(bo, 90 * S, "2026-03-02T12:00")
    update_leagues()
    assert {row.player for row in SeasonRow.objects.filter(rank=1)} == {ann}
    daily = Caller.of(bo).get(f"/clubs/{club.pk}/daily/2026-03-02").json()
    assert [row["player"]["name"] for row in daily["results"]] == ["Ann", "Bo"]
    assert Caller.of(ann).get(f"/games/{game}/meaning").json()["meaning"]["unseen_streak"] == 1


def test_signing_in_does_not_publish_an_unlisted_guests_games(client):
    (guest,), account = guests("Gus"), new_account("Annika")
    finish(guest, 60 * S)
    keep_off_lists(guest, unlisted="on")
    lifecycle.merge(guest, into=account)
    assert lists_naming(client, "Annika") == []


def test_a_stranger_learns_nothing_of_an_unlisted_race_from_counts_maps_or_latecomers(client):
    ann, bo, late = guests("Annika", "Boris", "Late")
    race = race_of((ann, 60 * S), (bo, 90 * S), unlisted=True)
    for caller, count in (Caller(), 0), (Caller.of(ann), 1):
        assert caller.get(f"/players/{ann.pk}").json()["games"] == count
        assert len(map_of(ann.pk, "freecell", range(1, 9), caller.player and ann.pk).won) == count
    assert not any(day.games for day in client.get(f"/players/{ann.pk}").context["days_of_play"])
    assert race_late(race.code, late).options.unlisted


def test_an_unlisted_player_leaves_the_boards_of_a_friend_whom_they_drop():
    ann, bo = guests("Annika", "Boris")
    race_of((ann, 60 * S), (bo, 90 * S))
    friends.drop(ann, bo.pk)
    assert ann.pk in friends.friends_of(bo.pk)
    keep_off_lists(ann, unlisted="on")
    assert friends.friends_of(bo.pk) == {bo.pk}
