"""The server decides, and an ack means stored."""

import pytest

from tests.support.programs import RaceSocket, started_race
from tests.support.reference import SOLUTIONS, solution
from tests.support.server import wait_for


def test_a_race_from_lobby_to_leaderboard(ann, bo):
    code = ann.create_race(deal=1, countdown_s=1)["code"]
    bo.join(code)
    with ann.connect(code) as first, bo.connect(code) as second:
        assert [first.snapshot[key] for key in ("seq", "board", "history")] == [0, None, []]
        ann.start(code)
        for socket in (first, second):
            socket.await_status("racing")
            assert (
                socket.snapshot["board"]["columns"] == ann.call("GET", "/deals/1").body["columns"]
            )
        first.play(solution())
        second.until(lambda: second.seat(ann)["status"] == "won")
        assert (second.seat(ann)["home"], second.seat(ann)["place"]) == (52, 1)
        second.play(["1a", "undo", *solution()])
        seats = first.await_status("finished")["seats"]

    assert [(seat["place"], seat["moves"], seat["undos"]) for seat in seats] == [
        (1, len(solution()), 0),
        (2, len(solution()), 1),
    ]

    def times_on_the_board():
        results = ann.call("GET", "/leaderboards/deals/freecell/1?all=true").body["results"]
        return {(row["game"], row["time_ms"]) for row in results}

    wait_for(lambda: {(seat["game"], seat["time_ms"]) for seat in seats} <= times_on_the_board())


def test_each_change_of_status_brings_a_snapshot(ann):
    code = ann.create_race(countdown_s=30)["code"]
    with ann.connect(code) as socket:
        ann.start(code)
        race = socket.expect("snapshot")["race"]
    assert race["status"] == "countdown"
    assert 0 < race["starts_in_ms"] <= 30_000


@pytest.mark.parametrize(("variant", "autoplay"), [("bakers", True), ("freecell", False)])
def test_the_rules_are_those_of_the_race(ann, variant, autoplay):
    known = next(row for row in SOLUTIONS if row["variant"] == variant)
    code = started_race(ann, deal=known["deal"], variant=variant, autoplay=autoplay)
    with ann.connect(code) as socket:
        socket.play(solution(known["deal"], variant, autoplay))
        assert socket.await_status("finished")["seats"][0]["status"] == "won"


def test_boards_times_and_scores_from_a_client_count_for_nothing(ann, code):
    claims = {"status": "won", "home": 52, "time_ms": 1, "at_ms": -5, "board": {}}
    with ann.connect(code) as socket:
        assert socket.ask(type="move", seq=1, move="5a", **claims) == {"type": "ack", "seq": 1}
    game = ann.call("GET", f"/games/{socket.seat(ann)['game']}").body
    assert (game["status"], game["home"], game["time_ms"]) == ("playing", 0, None)
    assert game["history"][0]["at_ms"] >= 0


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"type": "move", "seq": 2, "move": "1a"}, "cell_occupied"),
        ({"type": "move", "seq": 2, "move": "h1"}, "from_foundation"),
        ({"type": "move", "seq": 3, "move": "5b"}, "seq_gap"),
        ({"type": "resign", "seq": 2**63}, "seq_gap"),
        ({"type": "move", "seq": 1, "move": "1a"}, "seq_used"),
        ({"type": "undo", "seq": 1}, "seq_used"),
        ({"type": "move", "seq": 2, "move": "5b", "base": 7}, "diverged"),
    ],
)
def test_a_reject_gives_the_true_position_and_changes_nothing(ann, code, action, reason):
    with ann.connect(code) as socket:
        socket.play(["5a"])
        reject = socket.ask(**action)
        with ann.connect(code) as fresh:
            assert reject.pop("message")
            assert reject == {
                "type": "reject",
                "code": reason,
                "refused": action["seq"],
                "seq": 1,
                "board": fresh.snapshot["board"],
            }
            assert fresh.seq == 1
        socket.play(["5b"])


def test_each_action_of_a_burst_gets_one_answer_in_order(ann, code):
    with ann.connect(code) as socket:
        socket.send_ahead(["5a", "1a", "5c"])
        socket.send_ahead(["5a", "5b"])
        answers = [socket.answer() for _ in range(5)]
    assert [(each["type"], each.get("refused", each["seq"])) for each in answers] == [
        ("ack", 1),
        ("reject", 2),
        ("reject", 3),
        ("ack", 1),
        ("ack", 2),
    ]


@pytest.mark.parametrize("has_started", [False, True])
def test_a_move_before_the_cards_tells_nothing_of_them(ann, has_started):
    code = ann.create_race(countdown_s=30)["code"]
    if has_started:
        ann.start(code)
    with ann.connect(code) as socket:
        reject = socket.ask(type="move", seq=1, move="12")
    assert (reject["code"], reject["seq"], reject["board"]) == ("not_started", 0, None)


def test_a_move_right_after_the_start_need_not_wait_for_the_snapshot(ann):
    code = ann.create_race(countdown_s=0)["code"]
    with ann.connect(code) as socket:
        ann.start(code)
        assert socket.ask(type="move", seq=1, move="1a") == {"type": "ack", "seq": 1}


def test_at_the_time_limit_players_are_placed_by_progress(server, ann, bo):
    code = ann.create_race(deal=1, countdown_s=0, time_limit_s=5)["code"]
    bo.join(code)
    with bo.connect(code) as socket, RaceSocket(server, code).greeted() as spectator:
        ann.start(code)
        socket.play(solution()[:-1])
        seats = spectator.await_status("finished")["seats"]
        late = socket.ask(type="move", seq=len(solution()), move=solution()[-1])
    assert [(seat["status"], seat["place"]) for seat in seats] == [
        ("timed_out", 2),
        ("timed_out", 1),
    ]
    assert late["code"] == "game_over"
