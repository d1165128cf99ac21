"""Reconnecting is ordinary, and so is a second tab."""

import pytest

from games.freecell.play import Action
from games.race.history import EMPTY_DIGEST, extend_digest
from tests.support.programs import started_race
from tests.support.reference import solution
from tests.support.server import wait_for


def moves_in(snapshot):
    return [entry.get("move", entry["type"]) for entry in snapshot["history"]]


def test_a_new_socket_gets_the_history_and_plays_on(ann, code):
    with ann.connect(code) as socket:
        socket.play(["5a", "5b", "undo"])
    with ann.connect(code) as socket:
        assert (socket.seq, moves_in(socket.snapshot)) == (3, ["5a", "5b", "undo"])
        assert socket.snapshot["board"]["cells"] == ["6C", None, None, None]
        assert socket.seat(ann)["status"] == "playing"
        socket.play(["undo", *solution()])


def test_a_whole_game_can_be_resent_even_after_the_race(ann):
    code = started_race(ann)
    with ann.connect(code) as socket:
        socket.play(solution())
        result = socket.await_status("finished")
    with ann.connect(code) as socket:
        socket.seq = 0
        socket.play(solution())
        assert socket.ask(type="undo", seq=socket.seq + 1)["code"] == "game_over"
    assert ann.race(code) == result


@pytest.mark.parametrize("last_frame", [b"{}", b"\xff"], ids=["by the client", "by the server"])
def test_a_win_is_kept_though_the_socket_is_closed_before_its_acks(ann, last_frame):
    for _ in range(5):
        code = started_race(ann)
        with ann.connect(code) as socket:
            socket.send_ahead(solution())
            socket.connection.send(last_frame, text=True)
        wait_for(lambda code=code: ann.race(code)["seats"][0]["status"] == "won", timeout_s=20)


def test_two_tabs_stay_in_step(ann, code):
    with ann.connect(code) as one, ann.connect(code) as two:
        one.play(["5a", "5b"])
        two.until(lambda: two.seq == 2)
        two.play(["undo"])
        one.until(lambda: one.seq == 3)
        assert moves_in(one.snapshot) == ["5a", "5b", "undo"]


def test_a_tab_that_repeats_the_others_first_move_still_learns_of_the_rest(ann, code):
    with ann.connect(code) as one, ann.connect(code) as two:
        # The first is announced at once, and the rest only after the pause between steps.
        one.play(["5a"])
        two.until(lambda: two.seq == 1)
        one.play(["5b", "5c"])
        assert two.ask(type="move", seq=2, move="5b") == {"type": "ack", "seq": 2}
        two.until(lambda: two.seq == 3)
        assert moves_in(two.snapshot) == ["5a", "5b", "5c"]


def test_moves_sent_ahead_cannot_land_on_the_other_tabs_board(ann, code):
    after_1a = extend_digest(EMPTY_DIGEST, Action.parse("1a"))
    with ann.connect(code) as one, ann.connect(code) as two:
        one.play(["5a"])
        two.send(type="move", seq=1, move="1a", base=EMPTY_DIGEST)
        two.send(type="move", seq=2, move="1b", base=after_1a)
        assert [two.answer()["code"] for _ in range(2)] == ["seq_used", "diverged"]
        two.until(lambda: moves_in(two.snapshot) == ["5a"])
