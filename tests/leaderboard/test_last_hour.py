"""The hour after midnight, in which yesterday's daily is still sealed and can still rank."""

from datetime import date

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Daily, Game
from leaderboard import dailies
from leaderboard.rebuilding import rebuild
from tests.support.accounts import browser_of
from tests.support.api import Caller, refusal
from tests.support.archive import at, deliver, ended_race, play_daily, set_clock
from tests.support.engine import guests

S, MINUTE = 1000, 60_000
DAY = "2026-05-05"


def test_a_late_starter_cannot_read_the_leaders_line(monkeypatch):
    (leader,), late = guests("Leader"), Caller.guest("Late")
    game = play_daily(leader, 90 * S, f"{DAY}T10:00")
    number, browser = str(Daily.objects.get().deal), browser_of(late.player)
    set_clock(monkeypatch, "2026-05-06T00:00:25")

    assert refusal(late.get(f"/games/{game}")) == (403, "daily_hidden")
    assert refusal(late.post(f"/games/{game}/race")) == (403, "daily_hidden")
    assert number not in late.get(f"/players/{leader.pk}/games").text
    for path in f"/daily/{DAY}", "/replays", "/leaderboards", f"/players/{leader.pk}":
        assertNotContains(browser.get(path), number)
    assertContains(browser.get(f"/daily/{DAY}"), "This day has just ended")
    assertContains(browser_of(leader).get(f"/daily/{DAY}"), number)

    set_clock(monkeypatch, "2026-05-06T01:00")
    assert late.get(f"/games/{game}").status_code == 200
    assertContains(browser.get(f"/daily/{DAY}"), number)


@pytest.mark.parametrize(("minutes", "ranks"), [(60, True), (61, False)])
def test_only_a_win_within_the_hour_ranks_but_any_keeps_the_streak(
    board, monkeypatch, minutes, ranks
):
    (ann,) = guests("Ann")
    play_daily(ann, minutes * MINUTE, f"{DAY}T23:59:55")
    set_clock(monkeypatch, "2026-05-06T12:00")
    assert board(f"daily/{DAY}?all=true", "name") == [("Ann",)] * ranks
    assert board("months/2026-05?all=true", "name") == [("Ann",)] * ranks
    assert board("streaks", "days") == [(1,)]
    assert ("over an hour after" in browser_of(ann).get(f"/daily/{DAY}").text) != ranks


def test_a_late_win_from_an_earlier_release_keeps_its_rank_through_a_rebuild(board):
    game = play_daily(*guests("Ann"), 300 * MINUTE, f"{DAY}T23:59:55")
    Game.objects.filter(pk=game).update(first_sight=True)
    rebuild()
    assert board(f"daily/{DAY}", "name") == [("Ann",)]


def test_a_game_created_in_the_last_hour_keeps_no_streak():
    (ann,) = guests("Ann")
    deliver(ended_race((ann, 90 * S), starts_at=at("2026-05-06T00:10"), day=DAY, typed=True))
    assert dailies.days_won(ann.pk) == set()
    deliver(ended_race((ann, 90 * S), starts_at=at(f"{DAY}T23:50"), day=DAY, typed=True))
    assert dailies.days_won(ann.pk) == {date.fromisoformat(DAY)}
