"""The site's day in another zone than UTC, and changes of zone."""

import math
from datetime import date, datetime, timedelta
from importlib import import_module
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from pytest_django.asserts import assertContains

from games.daily import challenge
from games.deals import days
from games.models import Game
from games.zones import history
from leaderboard import activity, replays
from tests.support.archive import at, deliver, ended_race, finish, set_clock
from tests.support.clocked_server import ServerWithClock
from tests.support.engine import guests
from tests.support.programs import Program
from tests.support.server import wait_for

pytestmark = pytest.mark.usefixtures("storage")
MAY_5, MAY_6, MAY_7 = (date(2026, 5, day) for day in (5, 6, 7))


def utc(text):
    return datetime.fromisoformat(f"{text}Z")


def start_site(zone, moment="2026-01-01T12:00"):
    first_day = history.adopt_zone(zone, utc(moment))
    history._known = None
    return first_day


def test_a_new_site_has_its_zone_at_once(monkeypatch, client):
    assert start_site("America/New_York") is None
    set_clock(monkeypatch, "2026-05-06T03:59")
    assert days.sealed() == {MAY_5}
    assert challenge.attempt(*guests("Ann")).choice.day == MAY_5
    page = client.get("/daily")
    assertContains(page, 'data-day-end="2026-05-06T04:00:00+00:00" data-ends-in="60000"')
    assertContains(client.get("/help"), "00:00 (America/New York)")
    assert client.get("/daily/2026-05-06").status_code != 200
    set_clock(monkeypatch, "2026-05-06T04:59")
    assert days.sealed() == {MAY_5, MAY_6}
    set_clock(monkeypatch, "2026-05-06T05:00")
    assert days.sealed() == {MAY_6}


def test_a_site_from_before_zones_keeps_its_utc_days():
    guests("Ann")
    migration = import_module("games.zones.migrations.0001_initial")
    migration.record_utc(apps, Mock(connection=connection))
    assert start_site("Asia/Tokyo", "2026-05-05T20:00") == MAY_6
    assert days.end_of(MAY_5) == utc("2026-05-06T00:00")


@pytest.mark.parametrize(
    ("zone", "changed_at", "ends"),
    [
        ("America/Los_Angeles", "05T01:30", ["06T00:00", "07T07:00", "08T07:00"]),
        ("Asia/Tokyo", "05T20:00", ["06T00:00", "06T15:00", "07T15:00"]),
        ("Pacific/Kiritimati", "05T20:00", ["06T00:00", "06T12:00", "07T10:00"]),
        ("Asia/Tokyo", "05T23:30", ["06T00:00", "07T00:00", "07T15:00"]),
    ],
)
def test_a_change_leaves_today_and_its_seal_alone(monkeypatch, zone, changed_at, ends):
    start_site("UTC")
    start_site(zone, f"2026-05-{changed_at}")
    set_clock(monkeypatch, f"2026-05-{changed_at}")
    assert days.sealed() == {MAY_5}
    assert [*map(days.end_of, [MAY_5, MAY_6, MAY_7])] == [utc(f"2026-05-{end}") for end in ends]


def test_a_restart_changes_nothing_and_a_change_can_be_taken_back():
    start_site("UTC")
    assert start_site("Asia/Tokyo", "2026-05-05T10:00") == MAY_6
    assert start_site("Asia/Tokyo", "2026-05-05T23:30") is None
    assert days.end_of(MAY_6) == utc("2026-05-06T15:00")
    assert start_site("UTC", "2026-05-05T11:00") is None
    assert days.end_of(MAY_6) == utc("2026-05-07T00:00")


def test_a_game_archived_after_a_change_is_judged_by_its_own_days_end():
    start_site("America/New_York")
    start_site("Asia/Tokyo", "2026-05-06T12:00")
    judged = []
    for start in "03:50", "04:10", "04:59":
        (player,) = guests("Ann")
        began = at(f"2026-05-06T{start}")
        deliver(ended_race((player, 90_000), starts_at=began, day=str(MAY_5)))
        judged += Game.objects.filter(player=player).values_list("keeps_streak", "first_sight")
    assert judged == [(True, True), (False, True), (False, False)]


def test_a_profiles_calendar_and_the_replays_follow_the_days_as_they_were():
    start_site("Asia/Kathmandu")
    start_site("America/New_York", "2026-05-05T10:00")
    (ann,) = guests("Ann")
    for start in "05T18:14", "05T18:15", "06T20:00", "07T03:59", "07T04:00":
        finish(ann, 30_000, starts_at=at(f"2026-05-{start}"))
    expected = [(MAY_5, 1), (MAY_6, 3), (MAY_7, 1)]
    assert activity.days_of_play(ann.games.all(), MAY_7)[-3:] == expected
    assert [(day, replays.search(None, day=day).count()) for day, _ in expected] == expected


def test_a_process_seldom_reads_the_calendar_and_keeps_it_through_an_outage(
    monkeypatch, django_assert_num_queries
):
    start_site("UTC")
    with django_assert_num_queries(1):
        known = history.calendar()
        days.sealed()
    history.adopt_zone("Asia/Tokyo", utc("2026-05-05T10:00"))
    monkeypatch.setattr(history, "REREAD_AFTER_S", -math.inf)
    with monkeypatch.context() as outage:
        outage.setattr(history, "read_calendar", Mock(side_effect=OperationalError))
        assert history.calendar() == known
    assert days.end_of(MAY_6) == utc("2026-05-06T15:00")


@pytest.mark.slow
def test_a_running_site_changes_zone_with_no_zone_database_of_the_systems(tmp_path):
    west = {"FRICELLE_DAY_ZONE": "Etc/GMT+12", "PYTHONTZPATH": ""}
    with ServerWithClock(tmp_path, env=west) as server:
        day = server.now().date() + timedelta(days=2)
        # It is then 01:00 on that day here, and the next day already in Kiritimati.
        server.advance_to(utc(f"{day}T13:00"))
        ann = Program(server, "Ann")

        def attempt():
            return ann.call("POST", "/daily/attempt").body["code"]

        def has_begun(day):
            return ann.call("GET", f"/leaderboards/daily/{day}").status == 200

        first = attempt()
        server.stop()
        server.env["FRICELLE_DAY_ZONE"] = "Pacific/Kiritimati"
        server.start()
        assert "days end at midnight in Pacific/Kiritimati" in server.output()
        assert attempt() == first
        assert (has_begun(day), has_begun(day + timedelta(days=1))) == (True, False)
        assert ann.race(first)["status"] == "racing"

        server.advance(hours=34)
        assert attempt() != first
        assert not has_begun(day + timedelta(days=2))
        server.advance(days=1)
        wait_for(lambda: ann.race(first)["status"] == "finished")
