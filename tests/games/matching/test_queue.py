"""Leases, tickets, and processes that die half-way."""

import pytest

from games.matching import queue
from games.matching.matchmaking import OPTIONS, lobby_for, match_waiting
from games.race.kinds import Kind
from games.race.state import RaceStatus
from games.sockets.match_consumer import OFFER_AFTER_MS, snapshot_for
from games.store import clock, keys, race_store
from games.store.connections import client
from server.accounts.lifecycle import merge
from tests.support.accounts import new_account
from tests.support.engine import age, play
from tests.support.matching import attend, codes_told, gather


def lapse(player):
    client().zadd(keys.match_leases(), {f"{player.pk} first": 1})


def seated(code):
    return {seat.name for seat in race_store.load(code).seats}


def test_those_who_wait_get_a_rated_race_that_is_counting_down(players):
    gather(*players)
    match_waiting()
    (code,) = set(codes_told(*players))
    race = race_store.load(code)
    assert (race.kind, race.options.rated, race.choice.typed_by) == (Kind.FRIENDS, True, None)
    assert race.at(race.starts_at - 1).status is RaceStatus.COUNTDOWN
    assert seated(code) == {"Ann", "Bo", "Cy"}
    assert queue.waited_ms() == {}


def test_a_player_waits_once_and_until_their_last_tab_closes(players):
    ann = players[0]
    gather(ann)
    assert attend(ann, tab="second").waiting == 1
    assert attend(ann, stays=False).waiting == 1
    assert attend(ann, tab="second", stays=False).waiting == 0


@pytest.mark.parametrize("go", [lapse, lambda player: attend(player, stays=False)])
def test_nobody_is_matched_who_went_while_the_race_was_being_made(players, go):
    ann, bo, cy = players
    gather(*players)
    lobby = lobby_for(players)
    go(cy)
    assert not queue.form(lobby)
    assert race_store.load(lobby.code) is None

    assert attend(ann, bo).waiting == 2
    match_waiting()
    assert seated(*codes_told(ann)) == {"Ann", "Bo"}


def test_of_two_processes_with_the_same_player_only_one_succeeds(players):
    ann, bo, cy = players
    gather(*players)
    assert [queue.form(lobby_for(group)) for group in ([ann, bo], [cy, bo])] == [True, False]
    assert list(queue.waited_ms()) == [cy.pk]


@pytest.mark.parametrize("is_stored", [False, True])
def test_another_process_finishes_what_a_killed_one_began(players, is_stored):
    gather(*players)
    lobby = lobby_for(players)
    assert queue.form(lobby)
    if is_stored:
        race_store.create(lobby.start())

    roll = attend(*players, tab="reconnected")
    assert (roll.waiting, roll.has_unstarted_race) == (0, True)
    assert all(place.is_pending for place in roll.places.values())
    match_waiting()
    assert codes_told(*players) == [lobby.code] * 3
    assert race_store.load(lobby.code).starts_at
    assert [race_store.open_codes_of_player(player.pk, 9) for player in players] == [
        [lobby.code]
    ] * 3


def test_a_ticket_leads_to_its_race_until_the_players_own_game_has_ended(players):
    ann, bo, _ = players
    gather(ann, bo)
    match_waiting()
    (code,) = codes_told(ann)
    age(code, OPTIONS.countdown_s * 1000)
    play(code, bo, ["resign"])
    for player in ann, bo:
        queue.discard_used_ticket(player.pk)
    assert codes_told(ann, bo, tab="reloaded") == [code, None]
    assert list(queue.waited_ms()) == [bo.pk]


def test_a_guest_who_has_signed_in_is_not_matched_with_themselves(players):
    guest, account = players[0], new_account("Dag")
    gather(guest, account)
    merge(guest, into=account)
    match_waiting()
    assert codes_told(guest, account) == [None, None]


def test_an_offer_is_due_when_nobody_else_is_online_or_after_a_wait(players):
    ann, bo, _ = players

    def is_offered():
        status = attend(ann)
        return snapshot_for(status, *status.places.values()).offer

    assert is_offered()
    client().zadd(keys.online(), {bo.pk: clock.now() + 600_000})
    assert not is_offered()
    gather(ann, waited_ms=OFFER_AFTER_MS)
    assert is_offered()


def test_every_key_expires(players):
    ann, bo, cy = players
    attend(*players)
    assert queue.form(lobby_for([ann, bo]))
    assert queue.take_turn()
    shared = keys.match_queue(), keys.match_leases(), keys.match_formed(), keys.match_turn()
    assert all(client().pttl(key) > 0 for key in (*shared, keys.online(), keys.ticket_of(ann.pk)))
    assert queue.hold(cy.pk)
    assert client().pttl(keys.ticket_of(cy.pk)) > 0
