import json
import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from games import events
from games.clubs import actions as clubs
from games.clubs.models import Club
from games.ghosts.actions import make_challenge, take_challenge
from games.inbox.actions import delete_old_notices
from games.inbox.models import MAX_NOTICES, Notice
from games.inbox.queries import count_unread
from games.models import Game
from games.tournaments.models import Tournament
from server.accounts import lifecycle
from server.accounts.models import Player
from tests.support.accounts import browser_of, new_account
from tests.support.api import text_of
from tests.support.engine import age, guests, play, run_worker, running_race
from tests.support.reference import solution

pytestmark = pytest.mark.usefixtures("storage")
MONDAY = date(2026, 5, 4)


@pytest.fixture
def people(storage):
    return guests("Ann", "Bo", "Cy")


@pytest.fixture
def club(people):
    club = clubs.found(people[0], "Sisters")
    clubs.join(club.invite, people[1])
    return club


def lines_of(player, language="en"):
    page = browser_of(player).get("/inbox", headers={"Accept-Language": language})
    return [strip_tags(line.text).replace("\xa0", " ") for line in page.context["lines"]]


def end_week(club, *champions, first_day=MONDAY):
    season = {"period": "week", "first_day": first_day, "champions": champions}
    events.season_ended.send(Club, club=club, **season)


def new_tournament(**fields):
    now = timezone.now()
    ends_at = now + timedelta(hours=5, minutes=30)
    return Tournament.objects.create(name="Cup", starts_at=now, ends_at=ends_at, **fields)


def let_pass(monkeypatch, **duration):
    later = timezone.now() + timedelta(**duration)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_challenges_maker_hears_of_each_players_first_try(people):
    ann, bo, cy = people

    def finish(code, player, seconds, line):
        age(code, seconds * 1000)
        game_id = play(code, player, line)
        run_worker()
        return game_id

    challenge = make_challenge(finish(running_race(ann), ann, 200, solution()), ann)
    for player, line in (
        (ann, solution()),
        (bo, ["1a", "resign"]),
        (bo, solution()),
        (cy, solution()),
    ):
        game_id = finish(take_challenge(challenge, player).code, player, 100, line)
    events.game_archived.send(Game, game=Game.objects.get(pk=game_id))

    beaten, played = lines_of(ann)
    assert re.fullmatch(r"Cy beat your challenge, in [12]:\d\d\.\d\.", beaten)
    assert played == "Bo played your challenge, and did not finish."
    lifecycle.merge(bo, ann)
    assert lines_of(ann) == [beaten]


def test_a_tournament_reaches_those_whom_it_concerns_until_it_closes(club, people, monkeypatch):
    ann, bo, cy = people
    new_tournament(week=MONDAY).entries.create(player=ann)
    new_tournament(week=MONDAY + timedelta(7)).entries.create(player=cy)
    own, weekly = new_tournament(club=club), new_tournament(week=MONDAY + timedelta(14))
    for_link = new_tournament()
    for_link.entries.create(player=ann)
    for tournament in own, own, weekly, for_link:
        events.tournament_opened.send(Tournament, tournament=tournament)
    events.tournament_closing.send(Tournament, tournament=own, unfinished=[bo.pk])

    assert lines_of(ann) == ["The tournament Cup is open. It closes in 5 hours."] * 2
    assert lines_of(bo)[0].endswith("closes in 5 hours, and you have deals left to play.")
    assert [weekly.title in line for line in lines_of(cy)] == [True]
    let_pass(monkeypatch, hours=6)
    assert [count_unread(player.pk) for player in people] == [0, 0, 0]


def test_those_who_played_in_a_tournament_hear_that_it_is_over(people, monkeypatch):
    ann, bo, cy = people
    tournament = new_tournament()
    tournament.entries.create(player=ann, played=1)
    tournament.entries.create(player=bo)
    tournament.entries.create(player=cy, played=1)
    lifecycle.erase(cy)
    let_pass(monkeypatch, hours=6)
    events.tournament_finished.send(Tournament, tournament=tournament, podium=[])
    assert lines_of(ann) == ["The tournament Cup is over. See the standings and the replays."]
    assert [notice.player for notice in Notice.objects.all()] == [ann]


def test_a_tournaments_last_seconds_are_not_called_no_time(club, people):
    tournament = new_tournament(club=club)
    Tournament.objects.update(ends_at=timezone.now() + timedelta(seconds=55))
    events.tournament_closing.send(Tournament, tournament=tournament, unfinished=[people[0].pk])
    assert "closes in 1 minute," in lines_of(people[0])[0]


def test_a_notice_is_in_the_readers_language_with_names_as_they_are_now(club, people):
    ann, bo, _ = people
    end_week(club, ann, bo)
    end_week(club, first_day=MONDAY + timedelta(7))
    lifecycle.merge(bo, new_account("Bodil"))
    Player.objects.filter(pk=ann.pk).update(name="<i>{name}")
    assert lines_of(ann, "nb") == ["&lt;i&gt;{name} og Bodil vant uken fra 4. mai i Sisters."]


def test_word_of_the_table_neither_piles_up_nor_lasts(club, people, monkeypatch):
    ann, bo, cy = people
    clubs.join(club.invite, cy)
    for player in ann, bo:
        events.table_opened.send(Club, club=club, player=player)
    assert (lines_of(cy), lines_of(bo)) == (["Ann sat down at the table in Sisters."], [])
    let_pass(monkeypatch, minutes=21)
    assert lines_of(cy) == []
    events.table_opened.send(Club, club=club, player=bo)
    assert lines_of(cy) == ["Bo sat down at the table in Sisters."]


def test_a_removed_member_sees_nothing_more_of_the_club(club, people):
    ann, bo, _ = people
    end_week(club, ann)
    browser = browser_of(bo)

    def downloaded():
        return [
            each["topic"] for each in json.loads(text_of(browser.get("/account/data")))["inbox"]
        ]

    assert downloaded() == ["week_ended"]
    clubs.remove(club.pk, ann, bo.pk)
    assert (count_unread(bo.pk), lines_of(bo), downloaded()) == (0, [], [])


def test_a_merge_keeps_one_of_each_and_deleting_keeps_none(club, people):
    ann, bo, _ = people
    end_week(club, ann)
    account = new_account("Bodil")
    clubs.join(club.invite, account)
    end_week(club, ann, first_day=MONDAY + timedelta(7))
    lifecycle.merge(bo, account)
    assert count_unread(account.pk) == 2
    lifecycle.erase(account)
    assert {notice.player for notice in Notice.objects.all()} == {ann}


def test_only_what_was_shown_to_the_reader_is_marked_as_read(club, people):
    ann, bo, _ = people
    end_week(club, ann)
    browser = browser_of(bo)
    shown = re.search(r'name="up_to" value="(\d+)"', browser.get("/inbox").text)[1]
    end_week(club, ann, first_day=MONDAY + timedelta(7))
    assert count_unread(bo.pk) == 2
    for up_to in "", "9" * 30, shown:
        assert browser.post("/inbox/read", {"up_to": up_to}).status_code == 302
    assert (count_unread(bo.pk), count_unread(ann.pk)) == (1, 2)


def test_an_inbox_is_bounded_in_number_and_age(club, people, monkeypatch):
    ann = people[0]
    weeks = [MONDAY + timedelta(weeks=n) for n in range(MAX_NOTICES + 2)]
    for first_day in weeks:
        end_week(club, ann, first_day=first_day)
    assert count_unread(ann.pk) == len(lines_of(ann)) == MAX_NOTICES
    delete_old_notices()
    assert sorted(ann.notices.values_list("day", flat=True)) == weeks[2:]
    let_pass(monkeypatch, days=30)
    delete_old_notices()
    assert not Notice.objects.exists()


def test_the_headers_count_costs_one_query_and_a_visitor_none(club, people, client):
    end_week(club, people[0])
    for browser, expected in (browser_of(people[1]), 1), (client, 0):
        with CaptureQueriesContext(connection) as queries:
            page = browser.get("/rules")
        assert sum("inbox_notice" in query["sql"] for query in queries) == expected
        assert ("1 new" in page.text) == bool(expected)
