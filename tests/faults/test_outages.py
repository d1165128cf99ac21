"""While storage cannot answer, callers are told to try again, and nothing is guessed."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
import redis

from tests.support.cookies import session_cookie
from tests.support.programs import Program, RaceSocket, call, started_race


@contextmanager
def unreadable(server, table):
    with closing(sqlite3.connect(server.data_dir / "fricelle.sqlite3", timeout=60)) as database:
        database.execute(f"ALTER TABLE {table} RENAME TO away")
        try:
            yield
        finally:
            database.execute(f"ALTER TABLE away RENAME TO {table}")


@pytest.mark.parametrize("table", ["accounts_token", "django_session"])
def test_credentials_that_cannot_be_checked_make_nobody_a_spectator(victim, table):
    ann = Program(victim)
    code = started_race(ann)
    headers = ann.headers
    if table == "django_session":
        headers = {"Cookie": session_cookie(ann), "Origin": victim.url}
    with RaceSocket(victim, code, headers).greeted() as playing, unreadable(victim, table):
        with RaceSocket(victim, code, headers) as socket:
            assert socket.receive()["code"] == "unavailable"
            assert socket.await_close() == 4503
        status, body = call(victim, "GET", f"/races/{code}", headers=headers)
        assert (status, body["code"]) == (503, "unavailable")
        playing.play(["5a"])
    with RaceSocket(victim, code, headers).greeted() as socket:
        assert socket.seq == 1


def test_a_move_that_redis_has_no_room_for_is_not_acknowledged(victim):
    ann = Program(victim)
    code = started_race(ann)
    with redis.Redis.from_url(victim.redis_url) as client, ann.connect(code) as socket:
        client.config_set("maxmemory", 1)
        try:
            assert socket.ask(type="move", seq=1, move="5a")["code"] == "unavailable"
            assert socket.await_close() == 4503
        finally:
            client.config_set("maxmemory", 0)
    with ann.connect(code) as socket:
        assert socket.seq == 0
        socket.play(["5a"])
