"""A club's league: its points, its handicap, its finished seasons and its records."""

from datetime import date, timedelta
from fractions import Fraction
from importlib import import_module
from statistics import median

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.clubs import actions
from games.events import games_changed, season_ended
from games.models import Game
from games.store import keys
from games.store.connections import client
from leaderboard.leagues import updating
from leaderboard.leagues.models import SeasonRow, StaleDay
from leaderboard.leagues.records import records_of, rivalries_of
from leaderboard.leagues.updating import update_leagues
from leaderboard.models import Band, Standing
from server.accounts import lifecycle
from tests.support.accounts import browser_of, new_account
from tests.support.api import Caller, refusal
from tests.support.archive import begin_daily, deliver, play_daily, set_clock
from tests.support.clubs import club_of
from tests.support.effort import EFFORT
from tests.support.engine import guests

S = 1000
MONDAY = date(2026, 3, 2)


@pytest.fixture(autouse=True)
def _on_monday(monkeypatch):
    set_clock(monkeypatch, f"{MONDAY}T08:00")


def noon(day):
    return f"{MONDAY + timedelta(days=day)}T12:00"


def table(club, period="week", first_day=MONDAY):
    update_leagues()
    rows = SeasonRow.objects.filter(
        season__club=club, season__period=period, season__first_day=first_day
    )
    return sorted(rows.values_list("rank", "player__name", "points"))


def test_places_earn_points_and_days_off_cost_nothing(monkeypatch):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    club = club_of(ann, bo, cy)
    for day in range(7):
        play_daily(bo, 200 * S, noon(day), moves=30)
        if day < 5:
            play_daily(ann, 100 * S, noon(day), moves=40)
    play_daily(cy, None, noon(0))
    play_daily(cy, 50 * S, noon(0), counted=False)
    set_clock(monkeypatch, noon(6))
    assert table(club) == [(1, "Ann", 50), (2, "Bo", 44)]
    assert table(club, "month", date(2026, 3, 1)) == [(1, "Bo", 60), (2, "Ann", 50)]

    actions.change(club.pk, ann, league_measure="moves")
    assert table(club) == [(1, "Bo", 50), (2, "Ann", 40)]


def test_a_removal_that_is_taken_back_costs_no_points(monkeypatch):
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    play_daily(ann, 200 * S, noon(0))
    play_daily(bo, 100 * S, noon(0))
    set_clock(monkeypatch, noon(3))
    actions.remove(club.pk, ann, bo.pk)
    assert table(club) == [(1, "Ann", 10)]
    actions.readmit(club.pk, ann, bo.pk)
    assert table(club) == [(1, "Bo", 10), (2, "Ann", 8)]

    actions.remove(club.pk, ann, bo.pk)
    club.removals.update(removed_at=F("removed_at") - actions.UNDO_REMOVAL_WITHIN)
    actions.readmit(club.pk, ann, bo.pk)
    assert (club.removals.count(), club.memberships.count()) == (0, 1)


def test_the_overview_of_the_boards_can_be_filtered_by_club():
    ann, stranger = guests("Ann", "Stranger")
    club = club_of(ann)
    for player in ann, stranger:
        play_daily(player, 200 * S, noon(0))

    def on_daily_board(query):
        rows = browser_of(ann).get("/leaderboards", query).context["daily"]["rows"]
        return {row.standing.player for row in rows}

    assert on_daily_board({}) == {ann, stranger}
    assert on_daily_board({"club": club.pk}) == {ann}
    assert browser_of(stranger).get("/leaderboards", {"club": club.pk}).status_code == 404


def test_with_the_handicap_a_slow_players_good_day_beats_a_fast_players_usual_one():
    ace, gran = guests("Ace", "Gran")
    for day in -3, -2:
        play_daily(ace, 60 * S, noon(day))
        play_daily(gran, 900 * S, noon(day))
    club = club_of(ace, gran, league_handicap=True)
    play_daily(ace, 58 * S, noon(0))
    play_daily(gran, 700 * S, noon(0))
    assert table(club) == [(1, "Gran", 10), (2, "Ace", 8)]


def test_a_season_finishes_once_all_its_wins_are_in_and_then_never_changes(monkeypatch):
    ann, bo = guests("Ann", "Bo")
    club, ended = club_of(ann, bo), []

    def note(period, champions, **kwargs):
        ended.append((period, champions))

    season_ended.connect(note)
    play_daily(ann, 200 * S, noon(6))
    late = begin_daily(bo, 100 * S, "2026-03-08T23:59")
    set_clock(monkeypatch, "2026-03-09T00:30")
    assert table(club) == [(1, "Ann", 10)]
    actions.change(club.pk, ann, league_measure="moves")

    set_clock(monkeypatch, "2026-03-09T01:05")
    for stream in keys.endings(0), keys.endings_set_aside(0):
        client().xadd(stream, {"waiting": "yes"})
        update_leagues()
        client().delete(stream)
    deliver(late)
    assert ended == []
    assert table(club) == [(1, "Bo", 10), (2, "Ann", 8)]

    actions.remove(club.pk, ann, bo.pk)
    lifecycle.merge(bo, new_account("Bodil"))
    assert table(club) == [(1, "Bodil", 10), (2, "Ann", 8)]
    assert ended == [("week", [bo])]
    assert [(holder.player.name, holder.total) for holder in records_of(club).titles] == [
        ("Bodil", 1)
    ]
    assert not StaleDay.objects.exists()


def test_the_api_gives_the_day_among_members_and_the_league(board):
    ann, (bo, cy, stranger) = Caller.guest("Ann"), guests("Bo", "Cy", "Stranger")
    club = club_of(ann.player, bo, cy)
    for player, time_s, moves in (ann.player, 90, 50), (bo, 120, 40), (stranger, 60, 30):
        play_daily(player, time_s * S, noon(0), moves=moves)
    update_leagues()

    daily = ann.get(f"/clubs/{club.pk}/daily/{MONDAY}").json()
    assert [(row["rank"], row["player"]["name"]) for row in daily["results"]] == [
        (1, "Ann"),
        (2, "Bo"),
    ]
    assert [player["name"] for player in daily["yet_to_play"]] == ["Cy"]
    league = ann.get(f"/clubs/{club.pk}/league/week/{MONDAY}").json()
    assert [row["by_day"] for row in league["results"]] == [[10, *[0] * 6], [8, *[0] * 6]]

    assert board(f"daily/{MONDAY}?by=moves", "name") == [("Stranger",), ("Bo",), ("Ann",)]
    for path in f"daily/{MONDAY}", "months/2026-03":
        assert board(f"{path}?club={club.pk}", "name", caller=ann) == [("Ann",), ("Bo",)]
    assert refusal(Caller().get(f"/leaderboards/streaks?club={club.pk}")) == (404, "no_such_club")

    records = records_of(club)
    assert (records.fastest_daily.player, records.shortest_daily.player) == (ann.player, bo)
    assert rivalries_of(club, ann.player.pk, MONDAY) == [(bo, (1, 0), (0, 0)), (cy, (0, 0), (0, 0))]


def test_clubmates_are_friends_until_they_are_dropped(board):
    ann, bo = Caller.guest("Ann"), Caller.guest("Bo")
    club_of(ann.player, bo.player)
    for time_s, caller in enumerate([ann, bo], start=60):
        play_daily(caller.player, time_s * S, noon(0))
    both, path, browser = (
        [("Ann",), ("Bo",)],
        f"daily/{MONDAY}?friends=true",
        browser_of(ann.player),
    )
    assert board(path, "name", caller=ann) == both
    browser.post("/friends", {"drop": bo.player.pk})
    assert (board(path, "name", caller=ann), board(path, "name", caller=bo)) == ([("Ann",)], both)
    browser.post("/friends", {"restore": bo.player.pk})
    assert board(path, "name", caller=ann) == both


def test_a_clubs_pages_ask_as_much_of_the_database_however_large_it_is():
    (ann,) = guests("Ann")
    club, browser, counts = club_of(ann), browser_of(ann), []
    play_daily(ann, 60 * S, noon(0))
    for size in 12, 24:
        for player in guests(*[""] * size):
            actions.join(club.invite, player)
        for player in [*club.memberships.filter(player__games=None)][:2]:
            play_daily(player.player, 70 * S, noon(0))
        update_leagues()
        browser.get(club.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            for page in "", "/league", "/records", "/table", "/members":
                assert browser.get(club.get_absolute_url() + page).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


# The league against a naive computation from the games.

PLAYER, DAY = st.integers(0, 3), st.integers(-2, 6)
STEP = st.one_of(
    *[st.tuples(st.just("play"), PLAYER, DAY, st.sampled_from([None, 2, 60, 60, 90, 300]))] * 4,
    st.tuples(
        st.sampled_from(["join", "remove", "merge", "flag", "repeat", "work"]),
        PLAYER,
        DAY,
        st.none(),
    ),
)


def naive_table(club):
    members = dict(club.memberships.values_list("player", "joined_on"))
    ranked = Game.objects.filter(
        race__daily_attempt__isnull=False, time_ms__isnull=False, first_sight=True, flagged=False
    )
    figure = "moves" if club.league_measure == "moves" else "time_ms"
    results = {(p, day): n for p, day, n in ranked.values_list("player", "day", figure)}
    points = {}
    for day in (MONDAY + timedelta(days=n) for n in range(7)):
        scores = {
            p: Fraction(n)
            for (p, d), n in results.items()
            if d == day and d >= members.get(p, date.max)
        }
        earlier = {
            p: [Fraction(n) for (q, d), n in results.items() if q == p and d < day] for p in scores
        }
        usual = {p: median(ns) for p, ns in earlier.items() if ns and club.league_handicap}
        if usual:
            scores = {p: n / usual.get(p, median(usual.values())) for p, n in scores.items()}
        for player, score in scores.items():
            better = sum(other < score for other in scores.values())
            points.setdefault(player, []).append([10, 8, 6, 5][better])
    totals = {player: sum(sorted(each)[-5:]) for player, each in points.items()}
    return {(1 + sum(t > total for t in totals.values()), p, total) for p, total in totals.items()}


@settings(max_examples=20 * EFFORT, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(STEP, min_size=12, max_size=24), st.sampled_from(["time", "moves"]), st.booleans())
def test_the_table_is_what_the_games_say_whatever_the_order_of_events(
    monkeypatch, steps, measure, handicap
):
    with transaction.atomic():
        set_clock(monkeypatch, f"{MONDAY}T08:00")
        owner, *others = players = guests("A", "B", "C", "D")
        club = club_of(owner, *others[:2], league_measure=measure, league_handicap=handicap)
        delivered, today = [], 0
        for kind, index, day, time_s in steps:
            player, today = players[index], max(today, day)
            set_clock(monkeypatch, f"{noon(today)}:30")
            if kind == "play" and not player.daily_attempts.filter(daily=noon(day)[:10]).exists():
                moves = 20 + (time_s or 0) % 7
                delivered.append(
                    deliver(begin_daily(player, time_s and time_s * S, noon(day), moves=moves))
                )
            elif kind == "join" and not club.removals.filter(player=player).exists():
                actions.join(club.invite, player)
            elif kind == "remove" and player != owner and player.memberships.exists():
                actions.remove(club.pk, owner, player.pk)
            elif kind == "merge" and player != owner:
                lifecycle.merge(player, players[index - 1])
                players = [players[index - 1] if each == player else each for each in players]
            elif kind == "flag" and (game := player.games.order_by("day").last()):
                Game.objects.filter(pk=game.pk).update(flagged=not game.flagged)
                games_changed.send(Game, player=player)
            elif kind == "repeat" and delivered:
                deliver(delivered[day % len(delivered)])
            elif kind == "work":
                update_leagues()
        update_leagues()
        rows = SeasonRow.objects.filter(season__period="week", season__first_day=MONDAY)
        assert {*rows.values_list("rank", "player", "points")} == naive_table(club)
        transaction.set_rollback(True)


def test_a_champion_who_signs_in_as_the_season_is_worked_out_keeps_the_title(monkeypatch):
    [bo], account = guests("Bo"), new_account("Bodil")
    club = club_of(bo)
    play_daily(bo, 100 * S, noon(6))
    update_leagues()
    set_clock(monkeypatch, "2026-03-09T01:05")
    work_out = updating._work_out
    with pytest.MonkeyPatch.context() as meanwhile:
        meanwhile.setattr(
            updating, "_work_out", lambda *args: [work_out(*args), lifecycle.merge(bo, account)][0]
        )
        update_leagues()
    assert table(club) == [(1, "Bodil", 10)]
    assert club.seasons.get(period="week").is_finished


def test_the_migration_gives_past_dailies_the_board_by_moves_that_archiving_would():
    for index, player in enumerate(guests("Ann", "Bo", "Cy")):
        for day in 0, 1:
            play_daily(player, (1 + 100 * index) * S, noon(day), moves=90 - index // 2)

    def stored():
        rows = Standing.objects.values_list("board", "player", "views", "score", "tiebreak", "game")
        return {*rows}, {*Band.objects.values_list("board", "start", "views", "size")}

    expected = stored()
    for model in Standing, Band:
        assert model.objects.filter(board__startswith="daily-moves/").delete()[0]
    name = "leaderboard.migrations.0004_dailies_by_moves"
    with connection.cursor() as cursor:
        for operation in import_module(name).Migration.operations:
            cursor.execute(*operation.sql)
    assert stored() == expected
