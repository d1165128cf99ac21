import redis

from tests.support.server import private_redis, wait_for


def test_they_hold_only_plain_commands_which_any_version_can_read(tmp_path):
    with private_redis(tmp_path) as url, redis.Redis.from_url(url) as client:
        client.set("probe", "kept")
        client.bgrewriteaof()
        [rewritten] = wait_for(lambda: list(tmp_path.glob("redis/*/*.2.base.*")))
    assert b"SET\r\n$5\r\nprobe\r\n" in rewritten.read_bytes()
