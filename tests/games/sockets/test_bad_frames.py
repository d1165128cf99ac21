"""Each gets its clear answer, changes nothing and disturbs nobody."""

from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.programs import RaceSocket

BAD_FRAMES = [
    (b'{"type": "resign", "seq": 1}', "binary_frame"),
    (b"", "binary_frame"),
    ("", "not_json"),
    ("5a", "not_json"),
    ("null", "not_json"),
    ('[{"type": "resign", "seq": 1}]', "not_json"),
    ("[" * 2000 + "]" * 2000, "not_json"),
    ('{"type": "move", "seq": 1, "move": "\\ud800"}', "not_json"),
    ("{}", "unknown_type"),
    ('{"type": "win", "seq": 1}', "unknown_type"),
    ('{"type": ["move"], "seq": 1}', "unknown_type"),
    ('{"type": "resign"}', "bad_seq"),
    *[
        (f'{{"type": "resign", "seq": {seq}}}', "bad_seq")
        for seq in ("0", "-1", "1.5", '"1"', "true", "null", "9" * 30)
    ],
    ('{"type": "move", "seq": 1}', "bad_move"),
    *[
        (f'{{"type": "move", "seq": 1, "move": {move}}}', "bad_move")
        for move in ('"9a"', '"5a\\n"', '"12v0"', '"resign"', "51", "null", '["5a"]')
    ],
    ('{"type": "resign", "seq": 1, "base": "x"}', "bad_base"),
    ('{"type": "resign", "seq": 1, "pad": "' + "x" * 500_000 + '"}', "frame_too_large"),
]


def test_a_bad_frame_gets_an_error_and_the_socket_stays_open(ann, bo, code):
    with ann.connect(code) as socket, bo.connect(code) as rival:
        for frame, expected in BAD_FRAMES:
            socket.connection.send(frame)
            error = socket.answer()
            assert (error["type"], error["code"]) == ("error", expected), frame[:60]
            assert error["message"]
        rival.send(type="ping")
        assert rival.receive() == {"type": "pong"}
        socket.play(["5a"])


@pytest.mark.parametrize(
    ("payload", "close_code"), [(b"x" * 2**21, 1009), (b"\xff", 1007)], ids=["2 MiB", "not UTF-8"]
)
def test_a_frame_that_cannot_be_read_closes_with_the_reason(ann, bo, code, payload, close_code):
    with ann.connect(code) as socket, bo.connect(code) as rival:
        socket.play(["5a"])
        with suppress(ConnectionClosed):
            socket.connection.send(payload, text=True)
        assert socket.await_close() == close_code
        rival.play(["1a"])
    with ann.connect(code) as socket:
        assert socket.seq == 1


@pytest.mark.parametrize("code", ["AAAAAA", "nonsense", "%00"])
def test_an_unknown_race_is_named_as_the_cause(server, code):
    with RaceSocket(server, code) as socket:
        assert socket.receive()["code"] == "no_such_race"
        assert socket.await_close() == 4404


@pytest.mark.parametrize("route", ["/", "/ws/v2/races/{}", "/ws/v1/races/{}/", "/ws/%0A"])
def test_an_unknown_path_is_named_as_the_cause(server, route):
    with RaceSocket(server, "AAAAAA", route=route) as socket:
        assert socket.receive()["code"] == "no_such_route"
        assert socket.await_close() == 4404
