import pytest
from msgspec.structs import replace

from games.deals import pool
from games.models import Race
from games.race.hosting import MISSED_BREAK_MS, STANDSTILL_MS
from games.race.rounds import BREAK_MS
from games.race.state import LAST_CALL_MS, RaceStatus
from games.rooms import actions
from games.store import race_store
from server.accounts.lifecycle import merge
from tests.support.api import Caller, refusal
from tests.support.engine import age, expire, lobby, play, run_worker
from tests.support.reference import solution


@pytest.fixture(autouse=True)
def always_deal_1(monkeypatch):
    monkeypatch.setattr(pool, "draw", lambda *_: 1)


def series_of(host, *others, **options):
    return lobby(host.player, *(each.player for each in others), deal=None, **options)


def play_round(code, *winners, resigning=()):
    """Returns the next round's code, if there is one."""
    race = race_store.load(code)
    if race.status is RaceStatus.LOBBY:
        race_store.change(code, lambda race: race.start())
    for winner in winners:
        play(code, winner.player, solution())
    for loser in resigning:
        play(code, loser.player, ["resign"])
    age(code, 2_000_000)
    run_worker()
    return race_store.load(code).next


def table(code):
    series = Caller().get(f"/races/{code}/latest").json()["series"]
    rows = [(r["rank"], r["player"]["name"], r["rounds"], r["wins"]) for r in series["standings"]]
    return series["is_over"], rows


def names(code):
    return [seat.name for seat in race_store.load(code).seats]


def rewind_break(code, milliseconds):
    def earlier(race):
        ends_at = race.round.break_ends_at - milliseconds
        return replace(race, round=replace(race.round, break_ends_at=ends_at))

    race_store.change(code, earlier)


def test_points_add_up_and_stay_when_redis_has_forgotten(party):
    ann, bo, cy, di = party
    first = series_of(ann, bo, cy, rounds=3)
    second = play_round(first, bo, ann, resigning=[cy])
    assert di.post(f"/races/{first}/join").json()["code"] == second
    third = play_round(second, di, bo, resigning=[ann, cy])

    assert play_round(third, ann, resigning=[bo, cy, di]) is None

    final = [
        (1, "Bo", [3, 3, 3], 1),
        (2, "Ann", [2, 2, 4], 1),
        (3, "Di", [None, 4, 3], 1),
        (4, "Cy", [1, 2, 3], 0),
    ]
    assert table(first) == (True, final)
    for code in first, second, third:
        expire(code)
    assert table(first) == table(third) == (True, final)


def test_first_to_counts_only_solved_deals_and_ranks_by_them(party):
    ann, bo, *_ = party
    first = code = series_of(ann, bo, first_to=2)
    code = play_round(code, resigning=[ann, bo])
    code = play_round(code, bo, ann)
    assert not table(first)[0]

    assert play_round(code, bo, ann) is None
    assert table(first) == (True, [(1, "Bo", [2, 2, 2], 2), (2, "Ann", [2, 1, 1], 0)])


def test_whoever_comes_during_a_round_is_seated_in_the_next(party):
    ann, bo, cy, di = party
    first = series_of(ann, bo, rounds=2)
    actions.start(first, ann.player)

    for latecomer in cy, cy, di:
        waiting = latecomer.post(f"/races/{first}/join").json()["series"]["waiting"]
    assert [player["name"] for player in waiting] == ["Cy", "Di"]
    di.post(f"/races/{first}/leave")
    second = play_round(first, ann)

    # Bo never touched a card.
    assert names(second) == ["Ann", "Cy"]
    actions.start(second, ann.player)
    assert refusal(di.post(f"/races/{first}/join")) == (409, "race_started")


def test_the_next_round_opens_without_the_worker_and_only_once(party):
    ann, bo, cy, _ = party
    first = series_of(ann, bo, rounds=2)
    actions.start(first, ann.player)
    play(first, ann.player, ["resign"])
    assert refusal(ann.post(f"/races/{first}/rematch")) == (409, "round_goes_on")
    play(first, bo.player, ["resign"])

    codes = {cy.post(f"/races/{first}/join").json()["code"]}
    codes.add(bo.post(f"/races/{first}/rematch").json()["code"])
    run_worker()

    assert [names(code) for code in codes] == [["Ann", "Bo", "Cy"]]
    assert Race.objects.count() == 2


def test_the_break_runs_out_without_those_who_have_gone_home(party):
    ann, bo, cy, di = party
    second = play_round(series_of(ann, bo, cy, rounds=2), resigning=[ann, bo, cy])
    di.post(f"/races/{second}/join")
    actions.attend(second, "hub", here={bo.player.pk}, gone={cy.player.pk})
    assert race_store.load(second).status is RaceStatus.LOBBY

    rewind_break(second, BREAK_MS)
    race = actions.attend(second, "hub", here={bo.player.pk}, gone=set())

    assert (race.status, race.host) == (RaceStatus.RACING, bo.player.pk)
    assert names(second) == ["Bo", "Cy", "Di"]


def test_a_break_that_nobody_attended_waits_for_the_host(party):
    ann, *_ = party
    second = play_round(series_of(ann, rounds=2), ann)
    rewind_break(second, BREAK_MS + 2 * MISSED_BREAK_MS)

    race = actions.attend(second, "hub", here={ann.player.pk}, gone=set())

    assert (race.status, race.round.break_ends_at) == (RaceStatus.LOBBY, None)


def test_a_round_does_not_wait_for_a_host_who_has_stopped_moving(party):
    ann, bo, cy, _ = party
    code = series_of(ann, bo, cy, rounds=2)
    actions.start(code, ann.player)
    play(code, bo.player, solution())
    age(code, STANDSTILL_MS)
    play(code, cy.player, ["1a"])
    assert refusal(bo.post(f"/races/{code}/call-time")) == (403, "not_host")

    age(code, STANDSTILL_MS)
    race_store.note_presence(race_store.load(code), "hub", {ann.player.pk}, set())

    assert refusal(cy.post(f"/races/{code}/call-time")) == (403, "not_host")
    race = bo.post(f"/races/{code}/call-time").json()
    assert race["time_up_ms"] == race["elapsed_ms"] + LAST_CALL_MS


def test_the_host_holds_resumes_or_skips_the_break(party):
    ann, bo, *_ = party
    first = series_of(ann, bo, rounds=2)
    assert refusal(ann.post(f"/races/{first}/hold")) == (409, "no_break")
    second = play_round(first, ann, bo)

    assert refusal(bo.post(f"/races/{second}/hold")) == (403, "not_host")
    assert ann.post(f"/races/{second}/hold").json()["series"]["break_ms"] is None
    resumed = ann.post(f"/races/{second}/hold", {"held": False}).json()
    assert resumed["series"]["break_ms"] == BREAK_MS
    assert ann.post(f"/races/{second}/start").json()["status"] == "racing"


@pytest.mark.parametrize("change", [{"rounds": 1}, {"rounds": None}, {"first_to": 1}])
def test_a_series_cannot_be_cut_shorter_than_it_has_come(party, change):
    ann, *_ = party
    second = play_round(series_of(ann, rounds=3), ann)

    assert refusal(ann.patch(f"/races/{second}", change)) == (400, "series_too_short")
    assert ann.patch(f"/races/{second}", {"first_to": 2}).json()["rounds"] is None


def test_handicaps_bars_and_the_lock_last_the_evening(party):
    ann, bo, cy, di = party
    first = series_of(ann, bo, cy, rounds=3)
    ann.post(f"/races/{first}/handicap", {"player": bo.player.pk, "cells": 3})
    ann.post(f"/races/{first}/lock")
    actions.start(first, ann.player)
    ann.post(f"/races/{first}/remove", {"player": cy.player.pk, "bar": True})

    second = play_round(first, resigning=[ann, bo, cy])

    assert [seat.rules.cells for seat in race_store.load(second).seats] == [4, 3]
    assert refusal(cy.post(f"/races/{first}/join")) == (403, "barred")
    assert refusal(cy.post(f"/races/{first}/rematch")) == (403, "barred")
    assert refusal(di.post(f"/races/{first}/join")) == (403, "room_locked")
    bo.post(f"/races/{second}/leave")
    assert bo.post(f"/races/{first}/join").status_code == 200


def test_points_follow_a_guest_who_signs_in(party, committing):
    ann, bo, *_ = party
    first = series_of(ann, rounds=2)
    second = play_round(first, ann)

    merge(ann.player, into=bo.player)
    play_round(second, bo)

    assert table(first) == (True, [(1, "Bo", [1, 1], 2)])


def test_a_rematch_after_the_last_round_begins_a_new_series(party):
    ann, *_ = party
    first = series_of(ann, rounds=1)
    play_round(first, ann)

    again = ann.post(f"/races/{first}/rematch").json()

    assert (again["rounds"], again["series"]["round"], again["series"]["standings"]) == (1, 1, [])
    assert ann.get(f"/races/{first}").json()["series"]["is_over"]
    assert ann.get(f"/races/{first}/latest").json()["code"] == again["code"]
