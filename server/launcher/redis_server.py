"""The Redis that a server uses: the one at REDIS_URL, or else a private one."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import redis
from redis.exceptions import RedisClusterException

from server import environment, redis_clients
from server.data_directory import is_disk_full, redis_socket
from server.launcher import LaunchError
from server.launcher.child import Child
from server.launcher.redis_program import OLDEST_REDIS, checker_beside, find_or_install
from server.launcher.supervision import kept_alive

LOAD_TIMEOUT_S = 300
START_SCRIPT = Path(__file__).with_name("start_redis.sh")


@contextmanager
def redis_for(data_dir: Path, inherited_fds: Sequence[int] = ()) -> Iterator[None]:
    if url := environment.read().redis_url:
        _check_external(url)
        yield
    else:
        with private_redis(data_dir, inherited_fds):
            yield


@contextmanager
def private_redis(data_dir: Path, inherited_fds: Sequence[int] = ()) -> Iterator[str]:
    """Run a Redis that keeps its files in the data directory, and yield its URL."""
    files = data_dir / "redis"
    files.mkdir(parents=True, exist_ok=True)
    log = files / "redis.log"
    log.write_text("")
    socket = redis_socket(data_dir)
    url = f"unix://{socket}"
    options = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "700",
        "appendonly": "yes",
        # With anything less, Redis answers before it has written, even when the disk is full.
        "appendfsync": "always",
        # Redis would also cut the file at a damaged length in its middle. START_SCRIPT does not.
        "aof-load-truncated": "no",
        # Plain commands, since an older Redis that comes onto PATH cannot read a newer one's dumps.
        "aof-use-rdb-preamble": "no",
        "save": "",
        "logfile": log.name,
    }
    program = find_or_install(data_dir)
    command = ["/bin/sh", str(START_SCRIPT), checker_beside(program), program]
    for name, value in options.items():
        command += [f"--{name}", value]
    # Redis refuses to start under a locale that the system lacks, as often happens over SSH.
    child = Child("Redis server", command, {**os.environ, "LC_ALL": "C"}, files, inherited_fds)

    with _private_directory(socket.parent), child:
        if not child.wait_until(lambda: _answers(url), LOAD_TIMEOUT_S):
            raise LaunchError(f"Redis did not start. {_end_of(log) or 'See above.'}")
        with kept_alive(child, lambda: _full_disk_message(files), lambda: _end_of(log)):
            yield url


def _full_disk_message(files: Path) -> str:
    """Return a message if the disk is full, and otherwise "".

    Redis exits when a write fails, and on a full disk it cannot log why.
    """
    if not is_disk_full(files):
        return ""
    return (
        f"The disk that holds {files.parent} is full, so play has stopped. No acknowledged move "
        "is lost. Free some space, and play goes on by itself."
    )


def _end_of(log: Path) -> str:
    with suppress(OSError):
        if lines := log.read_text(errors="replace").splitlines():
            return "\n".join([f"Its log, {log}, ends:", *lines[-5:]])
    return ""


@contextmanager
def _private_directory(path: Path) -> Iterator[None]:
    """Create a directory that only this user can open, for the length of the block.

    The path is predictable and in /tmp, so one that is already there may be somebody else's.
    """
    with suppress(FileExistsError):
        path.mkdir(mode=0o700)
    found = path.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise LaunchError(
            f"Redis's socket belongs in {path}, but that is not a private directory of yours. "
            "Remove it, or choose another data directory with --data."
        )
    try:
        yield
    finally:
        with suppress(OSError):
            path.rmdir()


def _answers(url: str) -> bool:
    with suppress(redis.RedisError), redis.Redis.from_url(url) as client:
        return bool(client.ping())
    return False


def _check_external(url: str) -> None:
    # The URL may hold a password, so the messages leave it out.
    try:
        with redis_clients.connect(url) as client:
            about = client.info("server")
    except (redis.RedisError, RedisClusterException, ValueError) as error:
        raise LaunchError(
            f"Cannot use the Redis at REDIS_URL: {str(error).rstrip('.')}. "
            "Without REDIS_URL, Fricelle runs a Redis of its own."
        ) from None
    if about.get("redis_mode") == "cluster" and not redis_clients.is_cluster(url):
        raise LaunchError(
            "The Redis at REDIS_URL is a node of a cluster. Begin the URL with redis+cluster://."
        )
    version = str(about["redis_version"])
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        raise LaunchError(
            f"The Redis at REDIS_URL is version {version}; Fricelle needs {OLDEST_REDIS} or later."
        )
