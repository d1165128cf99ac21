"""The daily's boards, across midnight and the end of a month."""

from datetime import date

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.daily import challenge
from leaderboard import dailies, recording
from tests.support.api import Caller, refusal
from tests.support.archive import begin_daily, deliver, play_daily, set_clock
from tests.support.engine import guests

S = 1000


def test_an_attempt_begun_before_midnight_belongs_to_the_day_and_month_it_began(board, monkeypatch):
    (ann,) = guests("Ann")
    play_daily(ann, 600 * S, "2026-01-31T23:59:59")
    set_clock(monkeypatch, "2026-02-01T00:30")
    assert board("daily/2026-01-31", "name") == board("months/2026-01", "name") == [("Ann",)]
    assert board("daily/2026-02-01", "name") == board("months/2026-02", "name") == []


def test_a_day_has_no_board_until_it_begins(monkeypatch, client):
    set_clock(monkeypatch, "2026-01-31T23:59:59.999")
    for path in "daily/2026-02-01", "months/2026-02":
        assert refusal(Caller().get(f"/leaderboards/{path}")) == (404, "future_day")
    assertContains(client.get("/daily/2026-02-01"), "not begun yet", status_code=404)
    assertContains(client.get("/daily/2026-02-30"), "YYYY-MM-DD", status_code=404)
    set_clock(monkeypatch, "2026-02-01T00:00")
    assert Caller().get("/leaderboards/daily/2026-02-01").status_code == 200


def test_a_month_goes_by_wins_and_then_by_total_time(board):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    for player, times_s in (ann, [20]), (bo, [40_000, 40_000]), (cy, [300, 200, None]):
        for day, time_s in enumerate(times_s, start=1):
            play_daily(player, time_s and time_s * S, f"2026-03-0{day}T12:00")
    assert board("months/2026-03", "name", "wins", "total_ms") == [
        ("Cy", 2, 500 * S),
        ("Bo", 2, 80_000 * S),
        ("Ann", 1, 20 * S),
    ]


def test_more_practice_on_a_day_that_is_won_reads_no_other_games(monkeypatch):
    (ann,) = guests("Ann")
    play_daily(ann, None, "2028-02-28T10:00")
    play_daily(ann, 90 * S, "2028-02-28T11:00", counted=False)
    readings = []
    monkeypatch.setattr(recording, "_on_days", readings.append)
    for time_ms, hour in (30 * S, 12), (None, 13):
        play_daily(ann, time_ms, f"2028-02-28T{hour}:00", counted=False)
    assert readings == []


def test_practice_keeps_a_streak_but_does_not_rank(board, monkeypatch):
    (ann,) = guests("Ann")
    play_daily(ann, 90 * S, "2028-02-28T10:00")
    play_daily(ann, None, "2028-02-29T10:00")
    play_daily(ann, 30 * S, "2028-02-29T11:00", counted=False)
    play_daily(ann, 90 * S, "2028-03-01T00:00")
    set_clock(monkeypatch, "2028-03-01T12:00")
    assert board("streaks", "days") == [(3,)]
    assert board("daily/2028-02-29?all=true", "name") == []


@pytest.mark.parametrize(
    ("moment", "days"),
    [("2026-12-31T23:59", 2), ("2027-01-01T23:59:59.999", 2), ("2027-01-02T00:00", 0)],
)
def test_a_streak_lapses_after_a_whole_utc_day_without_a_win(board, monkeypatch, moment, days):
    (ann,) = guests("Ann")
    for day in 20, 21, 22, 30, 31:
        play_daily(ann, 90 * S, f"2026-12-{day}T23:00")
    set_clock(monkeypatch, moment)
    assert board("streaks", "days") == ([(days,)] if days else [])
    assert dailies.streaks_of(dailies.days_won(ann.pk), date.fromisoformat(moment[:10])) == (
        days,
        3,
    )


def test_the_deals_own_board_gets_the_days_games_an_hour_after_midnight(board, monkeypatch):
    you = Caller.guest("You")
    set_clock(monkeypatch, "2026-05-06T00:59:59")
    number = you.get(f"/games/{play_daily(you.player, 90 * S, '2026-05-05T10:00')}").json()["deal"]
    assert board(f"deals/freecell/{number}?all=true", "name", caller=you) == []
    set_clock(monkeypatch, "2026-05-06T01:00")
    assert board(f"deals/freecell/{number}", "name") == [("You",)]


def test_percentile_and_histogram_come_with_the_twentieth_result(client, monkeypatch):
    set_clock(monkeypatch, "2026-05-05T20:00")
    you, *others = guests(*map(str, range(20)))
    client.force_login(you)
    play_daily(you, 100 * S, "2026-05-05T10:00")
    for index, player in enumerate(others):
        if player is others[-1]:
            assertNotContains(client.get("/daily"), "Faster than")
        play_daily(player, (50 if index < 4 else 200) * S, "2026-05-05T10:00")

    response = client.get("/daily")
    placing = response.context["placing"]
    assert (placing.row.rank, placing.results, placing.percentile) == (5, 20, 78)
    assert [(bar.results, bar.is_yours) for bar in placing.histogram if bar.results] == [
        (4, False),
        (1, True),
        (15, False),
    ]
    assertContains(response, "Faster than 78")
    assertContains(
        response, "2026-05-05\n1:40.0 · 20 moves · streak 1\nhttp://testserver/daily?by="
    )


def test_the_calendar_opens_past_days_as_practice(client, monkeypatch):
    (ann,) = guests("Ann")
    game_id = play_daily(ann, 90 * S, "2026-04-30T10:00")
    set_clock(monkeypatch, "2026-05-01T10:00")
    number = Caller().get(f"/games/{game_id}").json()["deal"]
    assertContains(client.get("/daily"), 'href="/daily/2026-04-30"')
    assertContains(client.get("/daily/2026-04-30"), f'href="/deal/{number}?day=2026-04-30"')
    assertContains(client.get("/daily/2026-04-29"), "a deal for it as practice")


def test_an_attempt_on_a_deal_already_played_that_day_does_not_rank(board):
    (ann,) = guests("Ann")
    play_daily(ann, None, "2026-05-05T09:00", counted=False)
    play_daily(ann, 30 * S, "2026-05-05T10:00")
    assert board("daily/2026-05-05?all=true", "name") == board("months/2026-05", "name") == []


def test_a_result_is_never_shown_without_its_rank_and_streak(client, monkeypatch):
    set_clock(monkeypatch, "2026-05-05T20:00")
    (ann,) = guests("Ann")
    client.force_login(ann)
    race = begin_daily(ann, 90 * S, "2026-05-05T10:00")
    monkeypatch.setattr(challenge, "find_attempt", lambda _, day: race if day.day == 5 else None)
    days_won = dailies.days_won

    def archive_meanwhile(*arguments):
        counted = days_won(*arguments)
        deliver(race)
        return counted

    monkeypatch.setattr(dailies, "days_won", archive_meanwhile)
    assert client.get("/daily")["Refresh"] == "1"
    context = client.get("/daily").context
    assert (context["streaks"].current, context["placing"].row.rank) == (1, 1)
