"""Redis's append-only file, and what a start makes of a damaged one."""

import re

import psutil
import pytest
import redis

from server.launcher import LaunchError, redis_server
from server.launcher.redis_program import checker_beside, find_on_path
from tests.support.commands import run
from tests.support.server import private_redis, wait_for

ZEROS = bytes(4096)


def command(*words):
    parts = [b"$%d\r\n%b\r\n" % (len(word), word) for word in map(str.encode, words)]
    return b"*%d\r\n" % len(words) + b"".join(parts)


def transaction(*commands):
    return command("MULTI") + b"".join(commands) + command("EXEC")


FIRST = command("SET", "first", "kept")
SECOND = transaction(command("RPUSH", "log", "3000 5a"), command("SET", "name", "Åse"))
THIRD = command("SET", "third", "")


def write_file(data, content):
    directory = data / "redis" / "appendonlydir"
    directory.mkdir(parents=True, exist_ok=True)
    file = directory / "appendonly.aof.1.incr.aof"
    file.write_bytes(content)
    (directory / "appendonly.aof.manifest").write_text(f"file {file.name} seq 1 type i\n")
    return file


def copies(data):
    return list(data.glob("redis/appendonlydir/*.damaged-*"))


def test_they_hold_only_plain_commands_which_any_version_can_read(tmp_path):
    with private_redis(tmp_path) as url, redis.Redis.from_url(url) as client:
        client.set("probe", "kept")
        client.bgrewriteaof()
        [rewritten] = wait_for(lambda: list(tmp_path.glob("redis/*/*.2.base.*")))
    assert b"SET\r\n$5\r\nprobe\r\n" in rewritten.read_bytes()


def test_every_write_is_on_the_disk_before_it_is_answered(tmp_path):
    with redis_server.private_redis(tmp_path) as url, redis.Redis.from_url(url) as client:
        assert client.config_get("appendfsync") == {"appendfsync": "always"}


def test_a_sound_file_is_left_alone_without_a_word(tmp_path, capfd):
    write_file(tmp_path, FIRST + SECOND)
    with private_redis(tmp_path) as url, redis.Redis.from_url(url) as client:
        assert client.dbsize() == 3
    assert (capfd.readouterr().err, copies(tmp_path)) == ("", [])


@pytest.mark.parametrize(
    "tail", [ZEROS, SECOND[:40] + ZEROS, SECOND[:40]], ids=["zeros", "torn, then zeros", "torn"]
)
def test_an_unfinished_write_is_copied_cut_off_and_reported(tail, tmp_path, capfd):
    data = tmp_path / "my games"
    write_file(data, FIRST + tail)

    with private_redis(data) as url, redis.Redis.from_url(url) as client:
        assert client.keys() == [b"first"]
        client.set("later", "kept")

    [copy] = copies(data)
    assert copy.read_bytes() == FIRST + tail
    said = capfd.readouterr().err
    assert re.search(f"Repaired.* {len(tail)} bytes.*{re.escape(str(copy))}", said)
    with private_redis(data) as url, redis.Redis.from_url(url) as client:
        assert client.mget("first", "later") == [b"kept", b"kept"]


@pytest.mark.parametrize("last", [SECOND, THIRD], ids=["a transaction", "a command"])
def test_a_write_may_be_torn_at_any_byte(last, tmp_path):
    checker = checker_beside(find_on_path())
    for length in range(1, len(last)):
        file = write_file(tmp_path, FIRST + last[:length] + ZEROS * (length % 2))
        result = run("sh", redis_server.START_SCRIPT, checker, "true", cwd=tmp_path / "redis")
        assert (result.returncode, file.read_bytes()) == (0, FIRST), length


@pytest.mark.parametrize(
    "damaged",
    [
        ZEROS + SECOND,
        SECOND[:40] + ZEROS + THIRD,
        SECOND[:40] + ZEROS + THIRD + ZEROS,
        b"nonsense\r\n" + THIRD,
        # Redis would take these two for a file that ends early, and cut it.
        SECOND.replace(b"$7", b"$7000") + THIRD,
        THIRD.replace(b"$5", b"$5000") + THIRD,
        THIRD.replace(b"*3", b"*9") + THIRD,
        SECOND.replace(b"EXEC", b"EXEX") + SECOND,
    ],
    ids=range(8),
)
def test_damage_before_later_writes_is_never_cut(damaged, tmp_path, capfd):
    file = write_file(tmp_path, FIRST + damaged)

    with pytest.raises(LaunchError, match="Redis did not start"), private_redis(tmp_path):
        pass

    assert file.read_bytes() == FIRST + damaged
    assert f"{file} is damaged after byte {len(FIRST)}" in capfd.readouterr().err


def test_the_command_that_a_refusal_gives_lets_redis_start(tmp_path, capfd):
    data = tmp_path / "my games"
    write_file(data, FIRST + ZEROS + SECOND)
    with pytest.raises(LaunchError), private_redis(data):
        pass

    run("sh", "-c", "echo y | " + capfd.readouterr().err.partition("and run: ")[2])

    with private_redis(data) as url, redis.Redis.from_url(url) as client:
        assert client.keys() == [b"first"]


def test_a_damaged_earlier_file_is_never_cut(tmp_path):
    latest = write_file(tmp_path, b"")
    base = latest.with_name("appendonly.aof.1.base.aof")
    base.write_bytes(damaged := FIRST.replace(b"$5", b"$5000") + THIRD)
    manifest = latest.with_name("appendonly.aof.manifest")
    manifest.write_text(f"file {base.name} seq 1 type b\n{manifest.read_text()}")

    with pytest.raises(LaunchError, match=base.name), private_redis(tmp_path):
        pass

    assert base.read_bytes() == damaged


def test_the_file_is_repaired_also_when_redis_is_started_again(tmp_path):
    def is_back():
        try:
            return client.info()["process_id"] != first.pid and client.get("probe") == b"kept"
        except redis.ConnectionError:
            return False

    with private_redis(tmp_path) as url, redis.Redis.from_url(url) as client:
        client.set("probe", "kept")
        first = psutil.Process(client.info()["process_id"])
        with next(tmp_path.glob("redis/*/*.incr.aof")).open("ab") as file:
            file.write(ZEROS)
        first.kill()
        wait_for(is_back)
    assert len(copies(tmp_path)) == 1
