"""A Redis that is up but will not write is an outage like any other."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
import redis

from games.store import keys
from tests.support.engine import entries_in
from tests.support.programs import Program, started_race
from tests.support.server import free_port, wait_for


@contextmanager
def full(client):
    client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        client.config_set("maxmemory", 0)


@contextmanager
def unable_to_save(client):
    """Redis then answers MISCONF, as it does when its disk is full."""
    settings = client.config_get("dir", "dbfilename", "save")
    obstacle = Path(settings["dir"], settings["dbfilename"])
    obstacle.mkdir()
    client.config_set("save", "3600 1")
    try:
        client.bgsave()
        wait_for(lambda: client.info("persistence")["rdb_last_bgsave_status"] == "err")
        yield
    finally:
        client.config_set("save", settings["save"])
        obstacle.rmdir()


@contextmanager
def without_its_primary(client):
    client.config_set("replica-serve-stale-data", "no")
    client.replicaof("127.0.0.1", free_port())
    try:
        yield
    finally:
        client.replicaof("NO", "ONE")


@contextmanager
def without_replicas(client):
    client.config_set("min-replicas-to-write", 1)
    try:
        yield
    finally:
        client.config_set("min-replicas-to-write", 0)


@pytest.fixture
def client(victim):
    with redis.Redis.from_url(victim.redis_url, decode_responses=True) as connected:
        yield connected


def health(server):
    try:
        with urlopen(f"{server.url}/healthz") as answer:
            return answer.status
    except HTTPError as refusal:
        return refusal.code


@pytest.mark.parametrize("trouble", [full, unable_to_save, without_its_primary, without_replicas])
def test_callers_are_told_to_try_again_and_nothing_is_acknowledged(victim, client, trouble):
    ann, earlier = Program(victim), len(victim.output())
    code = started_race(ann)
    with ann.connect(code) as socket, trouble(client):
        assert socket.ask(type="move", seq=1, move="5a")["code"] == "unavailable"
        assert socket.await_close() == 4503
        status, body = ann.call("POST", "/races")
        assert (status, body["code"], health(victim)) == (503, "unavailable", 503)
    assert health(victim) == 200
    with ann.connect(code) as socket:
        assert socket.seq == 0
        socket.play(["5a"])
    assert "Traceback" not in victim.output()[earlier:]


def test_a_full_redis_can_be_read_and_the_worker_drains_it(victim, client):
    ann = Program(victim)
    code = started_race(ann, time_limit_s=5, rounds=2)
    with ann.connect(code) as socket:
        socket.play(["5a"])

    def archived():
        with closing(sqlite3.connect(victim.data_dir / "fricelle.sqlite3")) as database:
            query = "SELECT moves FROM games_game WHERE race_id = ? AND place = 1"
            return database.execute(query, [code]).fetchall()

    with full(client):
        assert wait_for(archived) == [(1,)]
        wait_for(lambda: len(entries_in(client, keys.endings)) == 0)
        assert ann.race(code)["status"] == "finished"
    assert ann.rematch(code)["series"]["round"] == 2
