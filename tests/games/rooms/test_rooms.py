"""A room outlives its races: its host, its link, its door and what it remembers of its people."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.db import connection
from django.test import Client
from msgspec.structs import replace

from games import events
from games.deals import pool
from games.freecell.rules import Variant
from games.ghosts.actions import race_late
from games.matching.matchmaking import lobby_for
from games.race.hosting import ABANDONED_MS, HOST_GRACE_MS, START_WITHOUT_HOST_MS
from games.race.lobby import set_handicap
from games.race.seats import Handicap
from games.rooms import actions, rematches
from games.store import keys, race_store
from games.store.connections import client
from server.accounts.lifecycle import merge
from server.accounts.models import Player
from tests.support.accounts import browser_of, new_account
from tests.support.api import Caller, refusal
from tests.support.engine import age, expire, lobby, play, run_worker, wait_in_lobby
from tests.support.reference import solution
from tests.support.refusals import refused


@pytest.fixture
def people(storage):
    return [Caller.guest(name) for name in ("Ann", "Bo", "Cy")]


def room_of(host, *others, **options):
    return lobby(host.player, *(other.player for other in others), deal=None, **options)


def race_through(code):
    """Start the lobby if need be, and have everyone in it resign."""
    race = race_store.load(code)
    if race.starts_at is None:
        race_store.change(code, lambda live: live.start())
    for seat in race.people:
        if not race.status_of(seat).has_ended:
            play(code, Player.objects.get(pk=seat.player_id), ["resign"])
    run_worker()
    return code


def rematch(code, *callers):
    """The code of the lobby in which these have asked for a seat, in this order."""
    return [caller.post(f"/races/{code}/rematch").json() for caller in callers][-1]["code"]


def names(race):
    return [seat["player"]["name"] for seat in race["seats"]]


def quick_match(*callers):
    race = lobby_for([caller.player for caller in callers])
    race_store.create(replace(race, options=race.options.adjusted(countdown_s=0)).start())
    return race.code


# The host


def test_the_host_stays_the_host_whoever_asks_for_the_rematch_first(people):
    ann, bo, cy = people
    code = room_of(ann, bo, cy)
    ann.post(f"/races/{code}/host", {"player": cy.player.pk})
    for _ in range(2):
        code = rematch(race_through(code), bo, ann, cy)
        assert bo.get(f"/races/{code}").json()["host"] == cy.player.pk
        assert refusal(ann.post(f"/races/{code}/start")) == (403, "not_host")


def test_a_rematch_can_start_without_a_host_who_does_not_come(people):
    ann, bo, cy = people
    first = race_through(room_of(ann, bo, cy))
    code = rematch(first, bo, cy)
    assert not bo.get(f"/races/{code}").json()["may_start"]
    wait_in_lobby(code, START_WITHOUT_HOST_MS)
    assert [each.get(f"/races/{code}").json()["may_start"] for each in people] == [True] * 3
    assert refusal(bo.post(f"/races/{code}/lock")) == (403, "not_host")
    assert cy.post(f"/races/{code}/start").json()["host"] == ann.player.pk
    assert refusal(bo.post(f"/races/{code}/start")) == (409, "race_started")
    # Whoever has missed a whole race, and is long done with the one before, has gone.
    age(first, HOST_GRACE_MS)
    code = rematch(race_through(code), cy)
    assert cy.get(f"/races/{code}").json()["host"] == cy.player.pk


def test_a_host_who_never_comes_to_the_rematch_is_replaced(people):
    ann, bo, _ = people
    first = race_through(room_of(ann, bo))
    code = rematch(first, bo)
    age(first, HOST_GRACE_MS)
    wait_in_lobby(code, HOST_GRACE_MS)
    assert actions.attend(code, "hub", {bo.player.pk}, set()).host == bo.player.pk


def test_a_host_who_is_still_playing_the_last_race_has_not_gone(people):
    ann, bo, _ = people
    first = actions.start(room_of(ann, bo), ann.player).code
    play(first, bo.player, ["resign"])
    second = rematch(first, bo)
    age(first, 2 * HOST_GRACE_MS)
    wait_in_lobby(second, 2 * HOST_GRACE_MS)
    race_store.note_presence(race_store.load(first), "hub", {ann.player.pk}, set())
    assert actions.attend(second, "hub", {bo.player.pk}, set()).host == ann.player.pk
    third = rematch(race_through(second), bo)
    assert bo.get(f"/races/{third}").json()["host"] == ann.player.pk


def test_nobody_starts_over_a_break_that_the_host_has_held(people):
    ann, bo, _ = people
    second = race_store.load(race_through(room_of(ann, bo, rounds=2))).next
    ann.post(f"/races/{second}/hold")
    wait_in_lobby(second, START_WITHOUT_HOST_MS)
    assert refusal(bo.post(f"/races/{second}/start")) == (403, "not_host")


def test_the_rematch_keeps_its_host_when_the_first_to_come_leaves_again(people):
    ann, bo, cy = people
    first = race_through(room_of(ann, bo, cy))
    bo.post(f"/races/{rematch(first, bo)}/leave")
    assert cy.post(f"/races/{first}/rematch").json()["host"] == ann.player.pk


def test_rulings_in_a_race_that_goes_on_hold_for_its_open_rematch(people):
    ann, bo, cy = people
    first = actions.start(room_of(ann, bo, cy), ann.player).code
    play(first, bo.player, ["resign"])
    second = rematch(first, bo)
    ann.post(f"/races/{first}/remove", {"player": bo.player.pk, "bar": True})
    ann.post(f"/races/{first}/lock")
    ann.post(f"/races/{first}/host", {"player": cy.player.pk})
    race = bo.get(f"/races/{second}").json()
    assert (race["host"], race["locked"], race["barred"]) == (cy.player.pk, True, True)
    assert race["seats"] == []


def test_a_host_who_signs_in_is_still_the_host(people, committing):
    ann, bo, _ = people
    first, owner = race_through(room_of(ann, bo)), new_account("Anna")
    expire(first)
    second = rematch(first, bo)
    merge(ann.player, into=owner)
    assert bo.get(f"/races/{second}").json()["host"] == owner.pk
    expire(second)
    assert bo.post(f"/races/{first}/rematch").json()["host"] == owner.pk


# The link


def test_any_code_that_the_room_has_had_leads_straight_to_its_current_race(people):
    ann, bo, cy = people
    codes = [room_of(ann, bo)]
    for _ in range(3):
        codes.append(rematch(race_through(codes[-1]), ann, bo))
    expire(codes[0])
    for code in codes:
        race = Caller().get(f"/races/{code}/latest").json()
        assert (race["code"], race["room"]) == (codes[-1], codes[0])
        page = Client().get(f"/r/{code}", follow=True)
        assert page.redirect_chain == ([] if code == codes[-1] else [(f"/r/{codes[-1]}", 302)])
        assert "invites you" in page.text
    assert names(cy.post(f"/races/{codes[1]}/join").json()) == ["Ann", "Bo", "Cy"]
    assert Client().get(f"/r/{codes[1]}?results").context["race"].code == codes[1]


def test_the_code_of_a_lobby_that_expired_still_leads_to_the_room(people):
    ann, bo, cy = people
    first = race_through(room_of(ann, bo))
    expire(second := rematch(first, ann))
    assert Client().get(f"/r/{second}").url == f"/r/{first}"
    third = rematch(first, bo)
    assert cy.get(f"/races/{second}/latest").json()["code"] == third
    assert cy.post(f"/races/{second}/join").json()["code"] == third


def test_no_seat_is_kept_in_a_series_whose_break_has_expired(people):
    ann, bo, _ = people
    first = race_through(room_of(ann, bo, rounds=2))
    assert actions.keep_seat(first, bo.player.pk).is_here(bo.player.pk)
    expire(race_store.load(first).next)
    with refused("race_expired"):
        actions.keep_seat(first, bo.player.pk)


def test_a_chain_of_ghost_races_costs_no_more_than_one(people, django_assert_max_num_queries):
    code = race_through(room_of(people[0]))
    for caller in people[1:] * 5:
        code = race_late(code, caller.player).code
    with django_assert_max_num_queries(1):
        assert Caller().get(f"/races/{code}").status_code == 200


def test_the_link_keeps_a_player_in_the_race_that_they_are_still_playing(people):
    ann, bo, _ = people
    first = actions.start(room_of(ann, bo), ann.player).code
    play(first, ann.player, ["resign"])
    rematch(first, ann)
    browser = Client()
    browser.force_login(bo.player)
    assert browser.get(f"/r/{first}").context["race"].code == first
    assert bo.post(f"/races/{first}/join").json()["code"] == first


def test_a_rematch_asked_for_from_old_results_joins_the_current_one(people):
    ann, bo, _ = people
    first = race_through(room_of(ann, bo))
    third = rematch(race_through(rematch(first, ann)), ann)
    assert rematch(first, bo) == third


def test_the_code_is_on_no_public_page_or_route(people):
    ann, bo, cy = people
    code = actions.start(lobby(ann.player, bo.player), ann.player).code
    game = play(code, ann.player, solution())
    race_through(code)
    ghost = cy.post(f"/games/{game}/race").json()
    replays = [f"/replay/{game}{ending}" for ending in ("", "/all", "/json", "/notation")]
    lists = ["/replays", "/leaderboards", "/leaderboards/deals/freecell/1?all=true"]
    routes = [f"/games/{game}", f"/players/{ann.player.pk}/games", f"/races/{ghost['code']}/ghosts"]
    pages = [*replays, *lists, f"/players/{ann.player.pk}", f"/r/{ghost['code']}"]
    browser = Client()
    browser.force_login(cy.player)
    for path in [*pages, *(f"/api/v1{route}" for route in routes)]:
        response = browser.get(path)
        assert (response.status_code, code in response.text) == (200, False), path

    assert bo.get(f"/games/{game}").json()["race"] == code
    cy.post(f"/races/{rematch(code, ann)}/join")
    assert cy.get(f"/games/{game}").json()["race"] == code


def test_a_game_alone_does_not_lead_strangers_to_the_room_that_its_player_opened(people):
    ann, bo, _ = people
    alone = race_through(ann.post("/solo").json()["code"])
    opened = rematch(alone, ann)
    assert [each.get(f"/races/{alone}").json()["next"] for each in (ann, bo)] == [opened, None]
    assert bo.get(f"/races/{alone}/latest").json()["code"] == alone


# The door


@pytest.mark.parametrize("is_expired", [False, True])
def test_bars_and_the_lock_hold_for_rematches_and_ghosts(people, is_expired):
    ann, bo, cy = people
    code = room_of(ann, bo)
    ann.post(f"/races/{code}/remove", {"player": bo.player.pk, "bar": True})
    ann.post(f"/races/{code}/lock")
    race_through(code)
    if is_expired:
        expire(code)
    for caller, reason in (bo, "barred"), (cy, "room_locked"):
        browser = Client()
        browser.force_login(caller.player)
        assert '<form class="stack"' not in browser.get(f"/r/{code}").text
        assert browser.post(f"/r/{code}/late", {"name": ""}).status_code == 403
        assert refusal(caller.post(f"/races/{code}/join")) == (403, reason)
    rematch(code, ann)
    assert refusal(bo.post(f"/races/{code}/join")) == (403, "barred")
    assert refusal(cy.post(f"/races/{code}/join")) == (403, "room_locked")


def test_a_bar_set_in_a_lobby_that_expires_still_holds(people):
    ann, bo, _ = people
    first = race_through(room_of(ann, bo))
    second = rematch(first, ann, bo)
    ann.post(f"/races/{second}/remove", {"player": bo.player.pk, "bar": True})
    for code in first, second:
        expire(code)
    assert refusal(bo.post(f"/races/{first}/rematch")) == (403, "barred")


def test_signing_in_does_not_lift_a_bar(people):
    ann, bo, _ = people
    code, owner = room_of(ann, bo), new_account("Boris")
    ann.post(f"/races/{code}/remove", {"player": bo.player.pk, "bar": True})
    merge(bo.player, into=owner)
    with refused("barred"):
        actions.join(code, owner)
    assert "The host has removed you" in browser_of(owner).get(f"/r/{code}").text


def test_a_host_who_bars_a_stray_seat_of_their_own_is_not_barred_by_signing_in(people, committing):
    stray, owner = people[0], new_account("Anna")
    code = lobby(owner, stray.player)
    actions.remove(code, owner, stray.player.pk, bar=True)
    merge(stray.player, into=owner)
    assert actions.rematch(race_through(code), owner).host == owner.pk


def test_a_late_result_leaves_the_list_when_its_player_is_barred(people):
    ann, bo, _ = people
    first = race_through(room_of(ann))
    late = race_late(first, bo.player).code
    age(late, 5000)
    race_through(late)
    assert "Bo" in Client().get(f"/r/{first}/latecomers").text
    second = bo.post(f"/races/{rematch(first, ann)}/join").json()["code"]
    ann.post(f"/races/{second}/remove", {"player": bo.player.pk, "bar": True})
    assert "Bo" not in Client().get(f"/r/{first}/latecomers").text


# Its people


def test_a_handicap_waits_for_a_player_who_sits_out_a_race(people):
    ann, bo, _ = people
    first = room_of(ann, bo)
    ann.post(f"/races/{first}/handicap", {"player": bo.player.pk, "cells": 3})
    second = race_through(rematch(race_through(first), ann))
    expire(second)
    rematch(second, ann)
    assert [seat["cells"] for seat in bo.post(f"/races/{first}/join").json()["seats"]] == [4, 3]


def test_names_that_look_alike_are_told_apart_in_the_same_way_every_time(storage):
    first, second, third = (Caller.guest(name) for name in ("Ann", "Аnn", "Ann (2)"))
    code = room_of(first, second, third, rounds=1)
    shown = ["Ann", "Аnn (3)", "Ann (2)"]
    assert names(first.get(f"/races/{code}").json()) == shown
    expire(race_through(code))
    archived = first.get(f"/races/{code}").json()
    assert names(archived) == shown
    assert [row["player"]["name"] for row in archived["series"]["standings"]] == shown
    assert names(second.post(f"/races/{code}/rematch").json()) == [shown[1]]
    again = rematch(code, third, first)
    assert names(first.get(f"/races/{again}").json()) == [shown[1], shown[2], shown[0]]


def test_a_new_name_drops_the_number(storage, committing):
    twins = [Caller.guest("Ann") for _ in range(2)]
    code = rematch(race_through(room_of(*twins)), *twins)
    twins[1].patch("/players/me", {"name": "Bea"})
    assert names(twins[0].get(f"/races/{code}").json()) == ["Ann", "Bea"]


def test_a_numbered_name_is_no_longer_than_any_other(storage):
    twins = [Caller.guest("x" * 40) for _ in range(2)]
    assert names(twins[0].get(f"/races/{room_of(*twins)}").json()) == ["x" * 40, "x" * 36 + " (2)"]


# Quick match, and players who have gone


def test_nobody_in_a_quick_match_or_its_rematch_has_a_hosts_powers(people):
    ann, bo, _ = people
    code = quick_match(ann, bo)

    def assert_powerless():
        for caller, other in (ann, bo), (bo, ann):
            body = {"player": other.player.pk, "bar": True, "pace": "slow"}
            for route in "remove", "lock", "host", "handicap", "bots", "call-time":
                assert refusal(caller.post(f"/races/{code}/{route}", body)) == (403, "not_host")
            assert refusal(caller.patch(f"/races/{code}", {"deal": 1})) == (403, "not_host")

    assert_powerless()
    code = rematch(race_through(code), ann, bo)
    assert_powerless()
    assert bo.post(f"/races/{code}/start").json()["status"] == "racing"


def test_the_winner_may_close_a_race_that_the_others_left_two_minutes_ago(people):
    ann, bo, cy = people
    code = quick_match(ann, bo, cy)
    age(code, 2 * ABANDONED_MS)
    play(code, ann.player, ["resign"])
    race_store.note_presence(race_store.load(code), "hub", {cy.player.pk}, set())
    seats = ann.get(f"/races/{code}").json()["seats"]
    assert ["gone_at_ms" in seat for seat in seats] == [False, True, False]
    assert refusal(ann.post(f"/races/{code}/call-time")) == (403, "not_host")

    race_store.note_presence(race_store.load(code), "hub", set(), {cy.player.pk})
    age(code, ABANDONED_MS - 20_000)
    assert refusal(ann.post(f"/races/{code}/call-time")) == (403, "not_host")
    age(code, 20_000)
    assert refusal(bo.post(f"/races/{code}/call-time")) == (403, "not_host")
    assert ann.post(f"/races/{code}/call-time").json()["status"] == "finished"
    run_worker()
    assert len(ann.get(f"/races/{code}/ratings").json()["changes"]) == 3


def test_nobody_counts_as_gone_for_the_time_that_the_site_was_away(people):
    ann, bo, _ = people
    code = quick_match(ann, bo)
    age(code, 2 * ABANDONED_MS)
    play(code, ann.player, ["resign"])
    client().hincrby(keys.clock(keys.shard_of(code)), "served", -2 * ABANDONED_MS)
    assert refusal(ann.post(f"/races/{code}/call-time")) == (403, "not_host")


# Changes are pure


def test_a_lobby_that_changes_while_its_deal_is_chosen_gets_one_that_suits_it(people, monkeypatch):
    ann, bo, _ = people
    code, draw, drawn_for = room_of(ann, bo), pool.draw, []

    def draw_while_another_change_arrives(variant, difficulty, cells):
        drawn_for.append(cells)
        if len(drawn_for) == 1:
            race_store.change(code, lambda race: set_handicap(race, bo.player.pk, Handicap(2)))
        return draw(variant, difficulty, cells)

    monkeypatch.setattr(pool, "draw", draw_while_another_change_arrives)
    race = actions.configure(code, ann.player, variant=Variant.RELAXED)
    assert (drawn_for, race.options.variant, race.fewest_cells) == ([4, 2], "relaxed", 2)


def test_a_change_that_is_always_overtaken_gives_up(people):
    code = room_of(people[0])

    def overtaken(race):
        wait_in_lobby(code, 1)
        return race.start()

    with refused("unavailable"):
        race_store.change(code, overtaken)


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time.")
def test_a_rematch_does_not_deadlock_with_its_host_signing_in(
    transactional_db, people, monkeypatch
):
    ann, bo, _ = people
    code, owner = race_through(room_of(ann, bo)), new_account("Anna")
    insert, has_locked_players, merges = rematches.with_new_code, Event(), []

    def sign_in():
        with closing(connection):
            merge(ann.player, into=owner)

    def insert_once_the_merge_is_under_way(race):
        merges.append(threads.submit(sign_in))
        assert has_locked_players.wait(30)
        return insert(race)

    def note_merging(**kwargs):
        has_locked_players.set()

    events.games_merging.connect(note_merging)
    monkeypatch.setattr(rematches, "with_new_code", insert_once_the_merge_is_under_way)
    with ThreadPoolExecutor() as threads:
        second = actions.rematch(code, bo.player).code
    merges[0].result()
    events.games_merging.disconnect(note_merging)
    assert race_store.load(second).host == owner.pk
