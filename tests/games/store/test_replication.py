"""An ack waits for the connected replicas. These are two real Redis servers."""

import asyncio
import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest
import redis
from prometheus_client import REGISTRY

from games.store import keys
from games.store.move_log import MoveLog
from games.store.primary import Primary
from server.launcher.redis_program import find_on_path
from server.redis_clients import connect_async
from tests.support.server import free_port, wait_for


@contextmanager
def redis_server(directory):
    directory.mkdir()
    port = free_port()
    flags = ["--port", str(port), "--bind", "127.0.0.1", "--repl-diskless-sync", "no"]
    client = redis.Redis("127.0.0.1", port, decode_responses=True, retry=None)

    def answers():
        with suppress(redis.ConnectionError):
            return client.ping()

    with subprocess.Popen([find_on_path(), *flags], cwd=directory, stdout=subprocess.DEVNULL) as it:
        try:
            wait_for(answers)
            yield client, port, it.pid
        finally:
            it.kill()


@pytest.fixture
def pair(tmp_path, monkeypatch):
    """The primary's client and port, and the replica's client and process id."""
    # On a busy machine, a test's own pauses must not make the replica count as silent.
    monkeypatch.setattr("games.store.replicas.SILENT_AFTER_S", 60)
    monkeypatch.setattr("games.store.primary.TIMEOUT_S", 60)
    with redis_server(tmp_path / "a") as (primary, port, _):  # noqa: SIM117
        with redis_server(tmp_path / "b") as (replica, _, replica_pid):
            replica.replicaof("127.0.0.1", port)
            wait_for(lambda: primary.role()[2])
            yield primary, port, replica, replica_pid


def with_primary(port, work, in_cluster=False):
    async def run():
        async with connect_async(f"redis://127.0.0.1:{port}") as client:
            connection = await client.connection_pool.get_connection()
            try:
                await work(Primary("test", connection, in_cluster=in_cluster))
            finally:
                await connection.disconnect()

    asyncio.run(run())


def waits_of(client):
    return client.info("commandstats").get("cmdstat_wait", {}).get("calls", 0)


async def until_it_has_waited_again(client):
    """Return once a WAIT has run out and another has begun."""
    before = waits_of(client)
    await asyncio.to_thread(wait_for, lambda: waits_of(client) > before + 2)


def test_a_batch_is_answered_once_the_replica_has_it_and_waits_only_once(pair):
    primary, port, replica, replica_pid = pair

    async def work(sender):
        os.kill(replica_pid, signal.SIGSTOP)
        reply = sender.run("INCR", "moves")
        await until_it_has_waited_again(primary)
        assert (primary.get("moves"), reply.done()) == ("1", False)
        os.kill(replica_pid, signal.SIGCONT)
        assert (await reply, replica.get("moves")) == (1, "1")

        before = waits_of(primary)
        await asyncio.gather(*(sender.run("INCR", "moves") for _ in range(50)))
        assert replica.get("moves") == "51"
        # One, unless this machine is so busy that it ran out.
        assert waits_of(primary) - before < 10

    with_primary(port, work)


def test_a_command_runs_while_an_earlier_one_waits_for_the_replica(pair):
    """A win is timed when it runs, so it must not queue behind a stranger's move."""
    primary, port, _, replica_pid = pair

    async def work(sender):
        os.kill(replica_pid, signal.SIGSTOP)
        first = sender.run("INCR", "moves")
        await until_it_has_waited_again(primary)
        second = sender.run("INCR", "wins")
        await until_it_has_waited_again(primary)
        assert (primary.get("wins"), first.done(), second.done()) == ("1", False, False)
        os.kill(replica_pid, signal.SIGCONT)
        assert (await first, await second) == (1, 1)

    with_primary(port, work)


def test_a_replica_that_is_always_behind_lets_through_what_it_has():
    """No WAIT ever succeeds here, as when the replica is far away and moves keep coming."""

    class FarReplicasPrimary:
        offset = 0

        async def send_packed_command(self, packed):
            await asyncio.sleep(0)
            self.offset += 1
            role = ["master", self.offset, [["far", "6379", str(self.offset - 2)]]]
            self.replies = [*[self.offset] * packed.count(b"INCR"), 0, role]

        async def read_response(self):
            return self.replies.pop(0)

    async def work():
        connection = FarReplicasPrimary()
        ran_at = await Primary("far", connection, in_cluster=False).run("INCR", "moves")
        assert connection.offset >= ran_at + 2

    asyncio.run(asyncio.wait_for(work(), 3))


def test_a_silent_replica_is_given_up_before_redis_drops_it(pair, monkeypatch, caplog):
    primary, port, replica, replica_pid = pair

    async def work(sender):
        await sender.run("INCR", "moves")
        os.kill(replica_pid, signal.SIGSTOP)
        monkeypatch.setattr(sender.replicas, "_silent_after_s", 0.3)
        assert await sender.run("INCR", "moves") == 2
        assert (len(primary.role()[2]), caplog.text.count("has no replica")) == (1, 1)

        monkeypatch.setattr(sender.replicas, "_silent_after_s", 60)
        os.kill(replica_pid, signal.SIGCONT)
        assert (await sender.run("INCR", "moves"), replica.get("moves")) == (3, "3")
        assert "which acks now wait for" in caplog.text

    with_primary(port, work)


def test_a_new_connection_shows_no_log_that_the_replica_may_lack(pair):
    """A client takes what it is shown as acknowledged, whichever connection wrote it."""
    primary, port, _, replica_pid = pair

    async def work():
        async with connect_async(f"redis://127.0.0.1:{port}") as client:
            os.kill(replica_pid, signal.SIGSTOP)
            primary.hset(keys.race("AAAAAA"), "written", "by another connection")
            reading = asyncio.create_task(MoveLog(client).read("AAAAAA", "game", 0, 10))
            await until_it_has_waited_again(primary)
            assert not reading.done()
            # Redis 7.0 would wait after a mere read, but later versions need this write.
            assert primary.exists(keys.clock(keys.shard_of("AAAAAA")))
            os.kill(replica_pid, signal.SIGCONT)
            assert await reading == []
            await client.connection_pool.disconnect()

    asyncio.run(work())


def test_only_a_command_that_can_wait_is_gathered(pair, monkeypatch):
    primary, port, _, _ = pair

    async def work(sender):
        await sender.run("PING")
        monkeypatch.setattr("games.store.primary.GATHER_S", 3600)
        move = sender.run("INCR", "moves", can_wait=True)
        assert await asyncio.to_thread(primary.get, "moves") is None
        assert (await sender.run("INCR", "moves"), await move) == (2, 1)

    with_primary(port, work)


def test_without_its_replica_it_acknowledges_and_says_so(pair, caplog):
    primary, port, replica, _ = pair

    def unreplicated():
        return REGISTRY.get_sample_value("fricelle_unreplicated_batches_total")

    async def work(sender):
        before = unreplicated()
        await sender.run("INCR", "moves")
        assert (unreplicated(), caplog.text) == (before, "")
        replica.replicaof("NO", "ONE")
        wait_for(lambda: not primary.role()[2])
        assert [await sender.run("INCR", "moves") for _ in range(2)] == [2, 3]
        assert (unreplicated(), caplog.text.count("has no replica")) == (before + 2, 1)
        assert REGISTRY.get_sample_value("fricelle_redis_replicas", {"primary": "test"}) == 0

    with_primary(port, work)


def test_what_a_primary_wrote_just_before_it_was_replaced_is_not_acknowledged(pair):
    primary, port, _, replica_pid = pair

    async def work(sender):
        os.kill(replica_pid, signal.SIGSTOP)
        reply = sender.run("INCR", "moves")
        await until_it_has_waited_again(primary)
        primary.replicaof("127.0.0.1", free_port())
        with pytest.raises((redis.ReadOnlyError, redis.ConnectionError)):
            await reply

    with_primary(port, work)


def test_a_clusters_node_that_loses_its_replica_in_mid_wait_must_be_asked_again(pair):
    primary, port, _, replica_pid = pair

    async def work(sender):
        os.kill(replica_pid, signal.SIGSTOP)
        reply = sender.run("INCR", "moves")
        await until_it_has_waited_again(primary)
        primary.client_kill_filter(_type="slave")
        with pytest.raises(redis.ReadOnlyError):
            await reply
        assert await sender.run("GET", "moves") == "1"

    with_primary(port, work, in_cluster=True)
