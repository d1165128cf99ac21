"""Real servers for tests: `fricelle serve` as a user runs it, and a throw-away Redis."""

import atexit
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import redis

from server.data_directory import redis_socket
from server.launcher import redis_server
from server.launcher.child import with_source_path

FRICELLE = (sys.executable, "-P", "-m", "server")
TIMEOUT_S = 90

# For a server's `env`. The pool stays empty, since filling it would take a core from the tests.
WITH_SOLVER = {"FRICELLE_SOLVER": "on", "FRICELLE_POOL_DEALS": "0"}

_CHILD_MARKS = {
    "web": "server.launcher.web",
    "worker": "django worker",
    "solver": "django solver",
    "redis": "redis.sock",
}
_NOT_INHERITED = ("FRICELLE_", "DJANGO_", "REDIS_URL", "DATABASE_URL", "SECRET_KEY", "EMAIL_URL")


class Server:
    """`fricelle serve` on a free loopback port. It can be started again after it has ended.

    Unless it is to make a `first_start`, it finds its database and static files ready.
    """

    def __init__(self, data_dir, *flags, env=None, program=FRICELLE, cwd=None, first_start=False):
        self.data_dir = Path(data_dir).resolve()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = user_environment() | (env or {})
        self.redis_url = self.env.get("REDIS_URL") or f"unix://{redis_socket(self.data_dir)}"
        self.command = [
            *program,
            "serve",
            "--data",
            self.data_dir,
            "--port",
            str(self.port),
            *flags,
        ]
        self.cwd = cwd
        self.process = None
        self._log = tempfile.NamedTemporaryFile("ab", prefix="fricelle-output-")  # noqa: SIM115
        if not first_start:
            shutil.copytree(prepared_data() / "static", self.data_dir / "static")
            if "DATABASE_URL" not in self.env:
                shutil.copy(prepared_data() / "fricelle.sqlite3", self.data_dir)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        """Return once the server says that it is running, which it does when it is healthy."""
        earlier = len(self.output())
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )

        def running():
            assert self.process.poll() is None, f"The server ended:\n{self.output()}"
            return "Ctrl-C stops" in self.output()[earlier:]

        try:
            wait_for(running)
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(TIMEOUT_S)

    def kill(self):
        """`kill -9` the launcher, and wait for its children to notice."""
        children = [child for name in _CHILD_MARKS for child in self._children(name)]
        self.process.kill()
        self.process.wait()
        wait_for(lambda: not any(map(is_alive, children)))

    def child_pid(self, name):
        """The process id of "web", "worker" or "redis", waiting for it if it is restarting."""
        return wait_for(lambda: self._children(name))[0].pid

    def wait_for_solver(self):
        with redis.Redis.from_url(self.redis_url) as client:
            wait_for(lambda: client.exists("fricelle:{solver}:alive"))

    def manage(self, *arguments):
        """Run a management command, as this server's operator would."""
        env = self.env | {"FRICELLE_DATA": str(self.data_dir)}
        subprocess.run([*FRICELLE, "manage", *arguments], env=env, check=True, timeout=TIMEOUT_S)

    def output(self):
        """All that the server has printed, over all of its starts."""
        return Path(self._log.name).read_text(errors="replace")

    def _children(self, name):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if _CHILD_MARKS[name] in " ".join(child.cmdline()):
                    found.append(child)
        return found


@cache
def prepared_data():
    """Preparing takes about half of a first start, so it is done once and copied."""
    directory = Path(tempfile.mkdtemp(prefix="fricelle-prepared-"))
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    env = user_environment() | {"FRICELLE_DATA": str(directory)}
    subprocess.run([*FRICELLE, "manage", "prepare"], env=env, check=True, timeout=TIMEOUT_S)
    # Each copy is to have a secret and a zone of its own.
    with closing(sqlite3.connect(directory / "fricelle.sqlite3")) as database, database:
        database.execute("DELETE FROM server_secretfingerprint")
        database.execute("DELETE FROM zones_dayzone")
    return directory


@contextmanager
def private_redis(directory):
    """Yield the URL of a real Redis that keeps its files in `directory`.

    It does not wait for the disk, which only a power cut could tell.
    """
    with redis_server.private_redis(Path(directory).resolve()) as url:
        with redis.Redis.from_url(url) as client:
            client.config_set("appendfsync", "no")
        yield url


def user_environment():
    """This process's environment without what the tests, or their developer, have configured.

    The solver is off, since loading it would double the cost of each start.
    """
    kept = {name: text for name, text in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    return with_source_path(kept | {"FRICELLE_SOLVER": "off"})


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_for(condition, timeout_s=TIMEOUT_S):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still waiting for {condition} after {timeout_s} s"
        time.sleep(0.02)
    return result
