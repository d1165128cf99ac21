"""Many people at the same instant."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.programs import Program, started_race
from tests.support.reference import solution


def at_once(act, players):
    with ThreadPoolExecutor(len(players)) as pool:
        return list(pool.map(act, players))


def test_fifty_get_a_seat_and_all_see_all_of_them_finish(server, ann):
    code = ann.create_race(deal=617, countdown_s=0)["code"]
    crowd = [Program(server) for _ in range(54)]
    answers = at_once(lambda player: player.call("POST", f"/races/{code}/join"), crowd)
    assert Counter((status, body["code"]) for status, body in answers) == {
        (200, code): 49,
        (409, "race_full"): 5,
    }

    seated = [player for player, answer in zip(crowd, answers, strict=True) if answer.status == 200]
    ann.start(code)
    with ExitStack() as stack:
        sockets = [stack.enter_context(player.connect(code)) for player in (ann, *seated)]
        for socket in sockets:
            socket.send_ahead(["1a", "2b", "resign"])
        results = [socket.await_status("finished") for socket in sockets]
    assert all(result == results[0] for result in results)
    assert [(seat["status"], seat["moves"]) for seat in results[0]["seats"]] == [
        ("resigned", 2)
    ] * 50


def test_all_who_press_rematch_land_in_one_room(server):
    players = [Program(server) for _ in range(6)]
    code = started_race(*players)
    for player in players:
        with player.connect(code) as socket:
            socket.resign()
    (successor,) = {race["code"] for race in at_once(lambda each: each.rematch(code), players)}
    assert players[0].race(code)["next"] == successor
    seats = players[0].race(successor)["seats"]
    assert sorted(seat["player"]["id"] for seat in seats) == sorted(each.id for each in players)


def test_two_tabs_that_send_the_same_game_store_it_once(ann):
    code = started_race(ann)
    with ann.connect(code) as one, ann.connect(code) as two:
        for tab in (one, two):
            tab.send_ahead(solution())
        for tab in (one, two):
            assert [tab.answer() for _ in solution()] == [
                {"type": "ack", "seq": seq} for seq, _ in enumerate(solution(), start=1)
            ]
    history = ann.call("GET", f"/games/{one.seat(ann)['game']}").body["history"]
    assert [entry["move"] for entry in history] == solution()
