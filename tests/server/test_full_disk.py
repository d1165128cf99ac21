"""`fricelle serve` on a small file system of its own, which really fills."""

import errno
import shutil
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.commands import fricelle, run
from tests.support.fetching import fetch
from tests.support.programs import Program, started_race
from tests.support.server import Server, wait_for

DETOUR = ("1a", "undo")


@pytest.fixture
def disk(tmp_path):
    mount = ("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", tmp_path)
    if not shutil.which("mount") or run(*mount).returncode != 0:
        pytest.skip("Only root on Linux can mount a small file system.")
    yield tmp_path
    run("umount", "--lazy", tmp_path)


def fill(disk):
    filler = disk / "filler"
    with filler.open("wb", buffering=0) as file:
        while True:
            try:
                file.write(bytes(1024 * 1024))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
                return filler


def play_until_refused(socket):
    """The file's last block may have room for a few more moves."""
    with suppress(ConnectionClosed):
        for _ in range(100):
            socket.send_ahead([DETOUR[socket.seq % 2]])
            if socket.answer()["type"] != "ack":
                return
        pytest.fail("Moves are acknowledged although they cannot be written.")


def stall(server, disk):
    """Fill the disk under a race. Returns the racers, the code, and each racer's last ack."""
    racers = [Program(server) for _ in range(3)]
    code = started_race(*racers)
    with ExitStack() as stack:
        sockets = [stack.enter_context(racer.connect(code)) for racer in racers]
        for socket in sockets:
            socket.play(DETOUR)
        fill(disk)
        for socket in sockets:
            play_until_refused(socket)
    wait_for(lambda: f"The disk that holds {server.data_dir} is full" in server.output())
    return racers, code, [socket.seq for socket in sockets]


def assert_play_goes_on(racers, code, acknowledged):
    for racer, seq in zip(racers, acknowledged, strict=True):
        with wait_for(lambda it=racer: greeted(it, code)) as socket:
            # One more may have been stored just as the socket was closed.
            assert socket.seq in (seq, seq + 1)
            socket.play([DETOUR[socket.seq % 2]])


def greeted(racer, code):
    """None while the web process has yet to find Redis again."""
    with suppress(AssertionError, ConnectionClosed):
        return racer.connect(code)


def test_play_stops_and_goes_on_by_itself_when_there_is_room(disk):
    with Server(disk / "data") as server:
        race = stall(server, disk)
        assert fetch(server.port, "/healthz").status == 503

        (disk / "filler").unlink()

        wait_for(lambda: fetch(server.port, "/healthz").status == 200)
        assert_play_goes_on(*race)


def test_no_acknowledged_move_is_lost_by_stopping_while_it_is_full(disk):
    with Server(disk / "data") as server:
        race = stall(server, disk)
        server.stop()
        assert server.process.returncode == 0
        fill(disk)  # SQLite has removed its log.
        refusal = fricelle("serve", "--data", server.data_dir, "--port", "0").stderr
        assert refusal.startswith(f"Error: The disk that holds {server.data_dir} is full.")

        (disk / "filler").unlink()

        server.start()
        assert_play_goes_on(*race)
