"""The benchmark notices each way in which a server can fall short."""

import pytest

from bench.delivery import RaceInbox
from bench.races import SeatPlan

PLAN = SeatPlan("CODE", "token", line=["1a", "2b"], games=["mine", "theirs"])


def ack(seq):
    return {"type": "ack", "seq": seq}


def seat(game, **changes):
    return {"game": game, "player": {"id": game}, "status": "won", "home": 52, "moves": 2} | changes


def finished(*seats):
    return {"type": "snapshot", "you": "mine", "race": {"status": "finished", "seats": seats}}


def faults_after(*messages):
    inbox = RaceInbox(PLAN)
    for message in messages:
        inbox.receive(message)
    return inbox.faults()


END = finished(seat("mine"), seat("theirs"))


def test_only_a_sockets_own_seat_says_how_many_of_its_moves_were_shown():
    inbox = RaceInbox(PLAN)
    inbox.receive(finished(seat("theirs"), seat("mine", moves=0)))
    assert inbox.moves_shown == 0
    inbox.receive({"type": "progress", "seats": [seat("mine", moves=1)]})
    assert inbox.moves_shown == 1


def test_a_whole_delivery_has_no_fault():
    assert faults_after(ack(1), ack(2), END) == []


@pytest.mark.parametrize("acks", [[1], [2], [2, 1], [1, 1], [1, 2, 2]], ids=str)
def test_acks_that_are_lost_repeated_or_out_of_order(acks):
    [fault] = faults_after(*map(ack, acks), END)
    assert "acks 1 to 2" in fault


@pytest.mark.parametrize("stale", [{"status": "playing"}, {"home": 51}, {"moves": 1}], ids=str)
def test_a_seat_that_ends_in_a_stale_state(stale):
    late = {"type": "progress", "seats": [seat("theirs", **stale)]}
    assert faults_after(ack(1), ack(2), END, late) == ["was not sent every seat's final state"]


def test_a_seat_that_is_never_heard_of():
    [fault] = faults_after(ack(1), ack(2), finished(seat("mine")))
    assert "every seat's final state" in fault


def test_a_race_that_never_finishes():
    progress = {"type": "progress", "seats": [seat("mine"), seat("theirs")]}
    assert faults_after(ack(1), ack(2), progress) == ["was not told that the race had finished"]
