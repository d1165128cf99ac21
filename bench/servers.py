"""The servers under load, each on loopback with storage that is thrown away."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from redis import Redis

from server.data_directory import redis_socket
from server.launcher.child import Child, python_child
from server.launcher.listening import is_healthy, listen
from server.launcher.redis_server import private_redis
from server.launcher.serve import START_TIMEOUT_S

HOST = "127.0.0.1"
RELAY = Path(__file__).with_name("relay.js")
WEB_MODULE = "server.launcher.web"

_NOT_INHERITED = ("FRICELLE_", "DJANGO_", "REDIS_URL", "DATABASE_URL", "SECRET_KEY")
_IDLE_PERCENT = 15


@dataclass(frozen=True)
class Server:
    address: str
    web: psutil.Process
    worker: psutil.Process | None = None
    redis: psutil.Process | None = None

    def cpu_s(self) -> float:
        """Return the CPU time that the web process has used so far, in all its threads."""
        return cpu_s(self.web)

    def rss(self) -> int:
        return self.web.memory_info().rss

    def redis_client(self) -> Redis:
        return Redis(unix_socket_path=str(redis_socket(Path(self.web.environ()["FRICELLE_DATA"]))))

    def redis_bytes(self) -> int:
        """Return the size of Redis's keys. Its total would count buffers too, which come and go."""
        with self.redis_client() as client:
            return sum(client.memory_usage(key, samples=0) or 0 for key in client.scan_iter())

    def settle(self) -> None:
        """Wait until what earlier work left behind is done, so that no round pays for another."""
        for process in filter(None, (self.worker, self.web)):
            while process.cpu_percent(interval=0.2) > _IDLE_PERCENT:
                pass


def cpu_s(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


@contextmanager
def real_server(**variables: str) -> Iterator[Server]:
    """Run `fricelle serve`, with its worker, and unless it is given REDIS_URL, its own Redis."""
    with listen(HOST, 0) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory(prefix="fricelle-bench-") as data:
        serve = ("server", "serve", "--port", str(port))
        launcher = python_child(
            "server", *serve, environment=environment_for(Path(data)) | variables
        )
        with replace(launcher, stdout=subprocess.DEVNULL) as running:
            if not running.wait_until(lambda: is_healthy(f"http://{HOST}:{port}"), START_TIMEOUT_S):
                raise RuntimeError("The server did not start; see above.")
            children = psutil.Process(running.pid).children()
            web = next(child for child in children if WEB_MODULE in child.cmdline())
            worker = next(child for child in children if "worker" in child.cmdline())
            redis = next((child for child in children if "redis" in child.name()), None)
            yield Server(f"{HOST}:{port}", web, worker, redis)


@contextmanager
def uvicorn_server() -> Iterator[Server]:
    """Run the same application, Redis and worker under uvicorn. Daphne is left idle."""
    with real_server() as real, listen(HOST, 0) as probe:
        port = probe.getsockname()[1]
        probe.close()
        command = ("uvicorn", "server.asgi:application", "--host", HOST, "--port", str(port))
        options = ("--lifespan", "on", "--log-level", "warning")
        with python_child("uvicorn", *command, *options, environment=real.web.environ()) as running:
            if not running.wait_until(lambda: is_healthy(f"http://{HOST}:{port}"), START_TIMEOUT_S):
                raise RuntimeError("uvicorn did not start; see above.")
            yield replace(real, address=f"{HOST}:{port}", web=psutil.Process(running.pid))


@contextmanager
def echo_server() -> Iterator[Server]:
    """Run the echo consumer, on the same Daphne with the same options and settings."""
    with listen(HOST, 0) as listener, TemporaryDirectory(prefix="fricelle-bench-") as data:
        descriptor = listener.fileno()
        command = (WEB_MODULE, str(descriptor), "bench.echo:application")
        environment = environment_for(Path(data))
        with python_child(
            "echo server", *command, environment=environment, inherited_fds=[descriptor]
        ) as running:
            yield Server(f"{HOST}:{listener.getsockname()[1]}", psutil.Process(running.pid))


@contextmanager
def relay_server() -> Iterator[Server]:
    """Run bench/relay.js, on a Redis like that of `fricelle serve`."""
    with listen(HOST, 0) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory(prefix="fricelle-bench-") as data, private_redis(Path(data)) as url:
        with Redis.from_url(url) as client:
            redis = psutil.Process(client.info("server")["process_id"])
        command = ["node", str(RELAY), str(port), str(redis_socket(Path(data)))]
        with Child("relay", command, dict(os.environ)) as running:
            web = psutil.Process(running.pid)
            if not running.wait_until(lambda: bool(web.net_connections()), START_TIMEOUT_S):
                raise RuntimeError("The relay did not start. Has `npm ci` been run?")
            yield Server(f"{HOST}:{port}", web, redis=redis)


def environment_for(data: Path) -> dict[str, str]:
    """Return a server's environment.

    It omits the caller's settings, which may name a database that matters.
    """
    kept = {name: text for name, text in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    return kept | {
        "DJANGO_SETTINGS_MODULE": "server.settings",
        "FRICELLE_DATA": str(data),
        "FRICELLE_RATE_LIMITS": "off",
        # Otherwise its first filling of the pool would run beside the measurement.
        "FRICELLE_SOLVER": "off",
    }
