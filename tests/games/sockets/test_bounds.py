"""What one connection can cost the process."""

import http.client
import json
import socket
from contextlib import closing, suppress

import psutil
import pytest
from websockets.frames import Frame, Opcode

from server.web.requests import MAX_BODY_BYTES
from tests.support.programs import PATIENCE_S, Program, started_race
from tests.support.server import Server, wait_for

MB = 1024 * 1024


@pytest.fixture(scope="module")
def unlimited(tmp_path_factory):
    """These bounds hold even with the rate limits off."""
    env = {"FRICELLE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("unlimited"), env=env) as running:
        yield running


def deaf_socket(server, code, player):
    """One that is open, and that nobody reads."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(PATIENCE_S)
    line.connect(("127.0.0.1", server.port))
    line.sendall(
        f"GET /ws/v1/races/{code} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        f"Sec-WebSocket-Version: 13\r\nAuthorization: Bearer {player.token}\r\n\r\n".encode()
    )
    assert line.recv(12) == b"HTTP/1.1 101"
    return line


def frame(opcode, data):
    return Frame(opcode, data).serialize(mask=True)


@pytest.mark.parametrize(
    "chunk",
    [
        pytest.param(frame(Opcode.TEXT, b"x" * (MB - 100)), id="large frames"),
        pytest.param(frame(Opcode.PING, b"") * 1000, id="pings"),
        pytest.param(frame(Opcode.TEXT, b'{"type":"move","seq":9,"move":"1a"}') * 100, id="moves"),
    ],
)
def test_a_client_that_floods_and_never_reads_is_dropped(unlimited, chunk):
    ann = Program(unlimited)
    code = started_race(ann)
    with ann.connect(code) as healthy, closing(deaf_socket(unlimited, code, ann)) as line:
        with suppress(ConnectionError):
            for _ in range(100 * MB // len(chunk)):
                line.sendall(chunk)
            pytest.fail("The flood was never dropped")

        healthy.play(["5a"])


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_body_over_the_limit_is_refused_in_words(unlimited, in_chunks):
    body = b" " * (MAX_BODY_BYTES + 1)
    with closing(http.client.HTTPConnection("127.0.0.1", unlimited.port, PATIENCE_S)) as line:
        line.request("POST", "/api/v1/players", iter([body]) if in_chunks else body)
        response = line.getresponse()

        assert (response.status, json.load(response)["code"]) == (413, "too_large")


def test_a_stopping_web_process_says_so_and_play_goes_on(unlimited):
    ann = Program(unlimited)
    code = started_race(ann)
    web = psutil.Process(unlimited.child_pid("web"))
    with ann.connect(code) as socket:
        socket.play(["5a"])

        web.terminate()

        assert socket.await_close() == 1012
    wait_for(lambda: unlimited.child_pid("web") != web.pid)
    with ann.connect(code) as socket:
        socket.play(["5b"])
    assert "Traceback" not in unlimited.output()
