from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from games import events
from games.clubs import actions as clubs
from games.deals import days
from games.models import Game
from games.race.calendar import to_milliseconds
from games.store import clock
from games.tournaments import attempts, schedule
from games.tournaments.models import ONE_WEEK, Tournament
from server.accounts import lifecycle
from tests.support.accounts import browser_of
from tests.support.clubs import club_of
from tests.support.engine import run_worker
from tests.support.reference import LONG_DEALS_LINE
from tests.support.tournaments import close_window, finish, play_deal, tournament_on

SIGNALS = {
    events.tournament_opened: "opened",
    events.tournament_closing: "closing",
    events.tournament_finished: "finished",
}


@pytest.fixture
def announced():
    """What has been announced of tournaments other than the site's."""
    heard = []

    def hear(signal, sender, tournament, **details):
        if tournament.week is None:
            heard.append((SIGNALS[signal], *details.values()))

    for signal in SIGNALS:
        signal.connect(hear)
    yield heard
    for signal in SIGNALS:
        signal.disconnect(hear)


@pytest.fixture
def advance_at(monkeypatch):
    """Run the schedule twice at a moment, as two workers would."""

    def advance(moment):
        with monkeypatch.context() as patch:
            patch.setattr(clock, "now", lambda: to_milliseconds(moment))
            schedule.advance()
            schedule.advance()

    return advance


def test_each_stage_is_announced_once(ann, bo, announced, advance_at):
    cup = tournament_on(ann.player)
    advance_at(cup.starts_at - timedelta(seconds=1))
    assert announced == []

    _, game = play_deal(cup, ann.player, LONG_DEALS_LINE)
    attempts.enter(cup, bo.player)
    run_worker()
    for hours in 0, 17, 19, 23, 25, 26:
        advance_at(cup.starts_at + timedelta(hours=hours))
    podium = [(1, ann.player, 1, Game.objects.get(pk=game).time_ms)]
    assert announced == [("opened",), ("closing", [bo.player.pk]), ("finished", podium)]


def test_it_is_settled_only_once_its_last_game_is_in_the_archive(ann, announced):
    cup = tournament_on(ann.player)
    play_deal(cup, ann.player, LONG_DEALS_LINE[:9])
    close_window(cup)
    schedule.advance()
    assert announced == []

    run_worker()
    schedule.advance()
    assert announced == [("finished", [])]


def test_the_site_has_one_for_each_week_in_which_it_ran(storage, advance_at):
    now = days.now()
    for weeks in 0, 0, 3:
        advance_at(now + weeks * ONE_WEEK)
    first, later = Tournament.objects.order_by("week")
    assert (first.is_settled, later.is_settled) == (True, False)
    assert first.starts_at <= now < first.ends_at == first.starts_at + ONE_WEEK
    assert (first.week.weekday(), later.week - first.week) == (0, 3 * ONE_WEEK)
    assert first.title in Client().get("/tournaments").text


def test_a_clubs_repeats_on_new_deals_skips_missed_weeks_and_can_be_stopped(ann, bo, advance_at):
    club = clubs.found(ann.player, "Kin")
    clubs.join(club.invite, bo.player)
    first = tournament_on(bo.player, club=club.pk, repeats_weekly=True)
    advance_at(first.ends_at + 2 * ONE_WEEK + timedelta(hours=1))
    second = club.tournaments.exclude(pk=first.pk).get()
    assert second.starts_at == first.starts_at + 3 * ONE_WEEK
    assert second.ends_at == first.ends_at + 3 * ONE_WEEK
    assert second.secret_deals != first.secret_deals

    assert ann.post(f"/tournaments/{second.pk}/stop-repeating").json()["repeats_weekly"] is False
    advance_at(second.ends_at + timedelta(hours=1))
    assert club.tournaments.count() == 2


def test_a_clubs_trophy_names_nothing_to_a_stranger_and_outlasts_a_membership(ann, bo, cy):
    club = clubs.found(ann.player, "Hidden kin")
    clubs.join(club.invite, bo.player)
    cup = tournament_on(ann.player, name="Hidden cup", club=club.pk)
    play_deal(cup, bo.player, LONG_DEALS_LINE)
    finish(cup)
    clubs.leave(club.pk, bo.player)

    to_member, to_stranger = (
        browser_of(each.player).get(f"/players/{bo.player.pk}").text for each in (ann, cy)
    )
    assert "Hidden cup" in to_member
    assert "Place 1 of 1" in to_stranger
    assert "Hidden" not in to_stranger
    assert cup.pk not in to_stranger


def test_a_trophy_is_dated_by_its_tournaments_last_day(ann):
    cup = tournament_on(ann.player)
    play_deal(cup, ann.player, LONG_DEALS_LINE)
    finish(cup)
    monday = date(2026, 1, 5)
    Tournament.objects.filter(pk=cup.pk).update(
        starts_at=days.start_of(monday - ONE_WEEK), ends_at=days.start_of(monday)
    )
    assert "Place 1 of 1 · 4 January 2026" in Client().get(f"/players/{ann.player.pk}").text


def test_a_deleted_winner_leaves_the_podium_to_the_next(ann, bo):
    cup = tournament_on(ann.player)
    play_deal(cup, ann.player, LONG_DEALS_LINE, seconds=50)
    play_deal(cup, bo.player, LONG_DEALS_LINE, seconds=70)
    finish(cup)
    assert "Place 2 of 2" in Client().get(f"/players/{bo.player.pk}").text

    lifecycle.erase(ann.player)
    assert "Place 1 of 1" in Client().get(f"/players/{bo.player.pk}").text
    for page in "", "/deals/1", "/screen":
        assert ann.player.pk not in Client().get(f"{cup.get_absolute_url()}{page}").text


def test_a_clubs_members_are_warned_of_the_close_though_they_have_not_begun(
    ann, bo, announced, advance_at
):
    cup = tournament_on(ann.player, club=club_of(ann.player, bo.player).pk)
    play_deal(cup, ann.player, ["resign"])
    run_worker()
    advance_at(cup.ends_at - timedelta(minutes=5))
    assert announced[-1] == ("closing", [bo.player.pk])


def test_a_repeat_keeps_its_hour_when_the_clocks_go_forward(ann, advance_at, monkeypatch):
    oslo = ZoneInfo("Europe/Oslo")
    monkeypatch.setattr(days, "zone_at", lambda moment: oslo)
    cup = tournament_on(ann.player, club=club_of(ann.player).pk, repeats_weekly=True)
    sunday = datetime(2037, 3, 22, 23, 30, tzinfo=oslo)
    Tournament.objects.filter(pk=cup.pk).update(
        starts_at=sunday, ends_at=sunday + timedelta(minutes=20)
    )
    advance_at(sunday + timedelta(hours=1))
    assert Tournament.objects.get(repeats_weekly=True).starts_at == sunday.replace(day=29)


def test_a_clubs_repeats_stop_counting_against_a_maker_who_has_left(ann, bo):
    club = club_of(ann.player, bo.player)
    for _ in range(5):
        tournament_on(bo.player, club=club.pk, repeats_weekly=True)
    clubs.leave(club.pk, bo.player)
    assert (
        bo.post("/tournaments", {"name": "Own", "deals": 1, "duration_s": 600}).status_code == 201
    )


def test_a_trophy_does_not_lead_a_stranger_to_a_tournament_for_a_link(ann, bo):
    cup = tournament_on(ann.player)
    play_deal(cup, bo.player, ["resign"])
    _, game = play_deal(cup, ann.player, LONG_DEALS_LINE)
    finish(cup)
    profile = f"/players/{ann.player.pk}"
    assert cup.pk in browser_of(bo.player).get(profile).text
    assert cup.pk not in Client().get(profile).text
    assert not Game.objects.get(pk=game).first_sight


def test_someone_removed_in_mid_tournament_is_told_why_it_is_closed_to_them(ann, bo):
    club = club_of(ann.player, bo.player)
    cup = tournament_on(ann.player, club=club.pk)
    attempts.attempt(cup, 1, bo.player)
    clubs.remove(club.pk, ann.player, bo.player.pk)
    for path in cup.get_absolute_url(), club.get_absolute_url(), f"{club.get_absolute_url()}/table":
        page = browser_of(bo.player).get(path)
        assert (page.status_code, "An owner has removed you" in page.text) == (403, True)


def test_the_list_says_that_a_clock_is_running_only_until_the_game_ends(ann):
    cup, browser = tournament_on(ann.player), browser_of(ann.player)
    play_deal(cup, ann.player, LONG_DEALS_LINE[:1])
    assert "Your clock is running" in browser.get("/tournaments").text
    play_deal(cup, ann.player, ["resign"])
    assert "Your clock is running" not in browser.get("/tournaments").text


def test_a_game_that_cannot_be_unsealed_holds_up_no_other(ann, bo, cy, caplog):
    cup = tournament_on(ann.player)
    for each in ann, bo, cy:
        play_deal(cup, each.player, LONG_DEALS_LINE)

    def fail_for_bo(game, **kwargs):
        assert game.player != bo.player

    events.game_unsealed.connect(fail_for_bo)
    finish(cup)
    events.game_unsealed.disconnect(fail_for_bo)
    assert [game.player for game in Game.objects.exclude(sealed_until=None)] == [bo.player]
    assert "could not be unsealed" in caplog.text
