"""A club's table: one room, for members, that is always there."""

import pytest

from games.clubs import actions as clubs
from games.clubs import table
from games.race.hosting import HOST_GRACE_MS
from games.race.seats import Handicap
from games.rooms import actions
from tests.support.accounts import browser_of
from tests.support.api import Caller, refusal
from tests.support.clubs import club_of
from tests.support.engine import age, expire, guests, play, run_worker, wait_in_lobby

pytestmark = pytest.mark.usefixtures("storage")
A_DAY_MS = 24 * 60 * 60 * 1000


def names(race):
    return [seat.name for seat in race.seats]


def test_everyone_sits_down_in_one_lobby_and_nobody_else_can():
    ann, bo = guests("Ann", "Bo")
    stranger, club = Caller.guest("Cy"), club_of(ann, bo)
    first = table.sit_down(club.pk, ann)
    for _ in range(2):
        race = table.sit_down(club.pk, bo)
    assert (race.code, race.host, names(race)) == (first.code, ann.pk, ["Ann", "Bo"])

    assert refusal(stranger.post(f"/races/{race.code}/join")) == (403, "members_only")
    for address in f"/r/{race.code}", f"/r/{race.code}?watch", f"/r/{race.code}/screen":
        page = browser_of(stranger.player).get(address)
        assert page.status_code == 403
        assert not any(secret in page.text for secret in (club.name, club.pk, ann.pk))

    club.refresh_from_db()
    assert table.people_at(table.race_at(club)) == []
    actions.attend(race.code, "test", {bo.pk}, set())
    assert [person.name for person in table.people_at(table.race_at(club))] == ["Bo"]


def test_the_next_sitting_has_the_same_room_and_handicaps_but_no_old_host_lock_or_bar():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    club = club_of(ann, bo, cy)
    for player in ann, bo, cy:
        code = table.sit_down(club.pk, player).code
    actions.handicap(code, ann, bo.pk, Handicap(delay_ms=5000))
    actions.remove(code, ann, cy.pk, bar=True)
    actions.lock(code, ann, locked=True)
    actions.start(code, ann)
    age(code, 10_000)
    play(code, ann, ["resign"])
    play(code, bo, ["resign"])
    run_worker()

    with pytest.MonkeyPatch.context() as later:
        now = table.clock.now()
        expire(code)
        later.setattr(table.clock, "now", lambda: now + table.SITTING_GAP_MS + 60_000)
        race = table.sit_down(club.pk, cy)
    race = table.sit_down(club.pk, bo)
    assert (race.room_code, race.host, names(race)) == (code, cy.pk, ["Cy", "Bo"])
    assert race.seat_of(bo.pk).delay_ms == 5000


def test_seats_that_were_left_behind_are_freed_and_an_expired_lobby_is_replaced():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    code = table.sit_down(club.pk, ann).code
    wait_in_lobby(code, A_DAY_MS // 2)
    race = table.sit_down(club.pk, bo)
    assert (race.code, race.host, names(race)) == (code, bo.pk, ["Bo"])

    expire(code)
    assert names(table.sit_down(club.pk, ann)) == ["Ann"]


def test_a_removed_member_loses_their_seat_in_the_lobby():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    for player in bo, ann:
        table.sit_down(club.pk, player)
    race = table.race_at(clubs.remove(club.pk, ann, bo.pk))
    assert (race.host, names(race)) == (ann.pk, ["Ann"])


def test_a_removed_host_neither_rules_nor_watches_the_next_race():
    ann, bo, cy = map(Caller.guest, ["Ann", "Bo", "Cy"])
    club = club_of(ann.player, bo.player, cy.player)
    for each in bo, ann:
        code = table.sit_down(club.pk, each.player).code
    actions.start(code, bo.player)
    age(code, 10_000)
    for each in ann, bo:
        play(code, each.player, ["resign"])
    run_worker()
    clubs.remove(club.pk, ann.player, bo.player.pk)

    race = table.sit_down(club.pk, ann.player)
    assert race.host == ann.player.pk
    for path in f"/races/{code}/latest", f"/races/{race.code}":
        assert refusal(bo.get(path)) == (403, "members_only")
        assert cy.get(path).status_code == 200
    assert bo.get(f"/races/{code}").status_code == 200


def test_a_race_that_everyone_has_left_makes_way_for_whoever_sits_down():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    code = table.sit_down(club.pk, ann).code
    actions.start(code, ann)
    age(code, 60_000)
    assert table.sit_down(club.pk, bo).code == code

    age(code, 3 * 60_000)
    race = table.sit_down(club.pk, bo)
    assert (race.status, race.room_code, names(race)) == ("lobby", code, ["Bo"])


def test_a_host_who_does_not_play_cannot_hold_the_table_by_leaving():
    ann, bo = guests("Ann", "Bo")
    club = club_of(ann, bo)
    code = table.sit_down(club.pk, ann).code
    actions.configure(code, ann, host_plays=False)
    table.sit_down(club.pk, bo)
    wait_in_lobby(code, 2 * HOST_GRACE_MS)
    assert actions.attend(code, "test", {bo.pk}, set()).host == bo.pk
