"""docker-compose.yml without Docker: the same commands, variables and nginx, on loopback.

What differs: programs come from this machine, volumes are directories, and a service's name and
port become a loopback address and a free port.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from pathlib import Path

import redis
import yaml

from server.data_directory import SOURCE_ROOT
from server.launcher.child import Child
from server.launcher.listening import is_healthy
from server.launcher.redis_program import find_on_path
from tests.support.fetching import fetch
from tests.support.postgres import Postgres, programs
from tests.support.server import TIMEOUT_S, free_port, prepared_data, user_environment, wait_for
from tests.support.topology_docker import docker_command
from tests.support.topology_names import NameServer

_VARIABLE = re.compile(r"\$(?:\$|\{(\w+):([-?])([^}]*)\})")


def _merged(base, overlay):
    """As Compose merges two files, for as much as deploy/cluster.yml uses."""
    if not (isinstance(base, dict) and isinstance(overlay, dict)):
        return overlay
    return base | {key: _merged(base.get(key), value) for key, value in overlay.items()}


class Topology:
    """Containers are named as Compose would: "redis-1", "web-2"."""

    def __init__(self, *, start=True):
        self._starts = start
        self.node_ports = {f"node{number}": free_port() for number in range(1, 7)}
        self.directory = Path(tempfile.mkdtemp(prefix="fricelle-topology-"))
        self.directory.chmod(0o755)  # Under root, nginx's workers are nobody.
        self.port, self.tls_port = free_port(), free_port()
        self.web_port, self.redis_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.redis = redis.Redis("127.0.0.1", self.redis_port, decode_responses=True, retry=None)
        self.running = {}
        # Further variables for a container, from its next start on.
        self.environments = {}
        # The arguments of each `docker` command that a script has run.
        self.docker_calls = []
        self._held = ExitStack()

    def __enter__(self):
        with ExitStack() as held:
            held.callback(shutil.rmtree, self.directory)
            self._names = held.enter_context(NameServer("web", self._web_addresses))
            self._bin = held.enter_context(docker_command(self))
            (self.directory / "deploy").symlink_to(SOURCE_ROOT / "deploy")
            self.run_script("make-secrets")
            # A larger pool would take a core from the tests while it filled.
            self.configure(FRICELLE_POOL_DEALS="1", FRICELLE_METRICS_TOKEN="token")
            self.replicas = int(self.services["web"]["deploy"]["replicas"])
            given = self.services["postgres"]["environment"]
            self.postgres = held.enter_context(
                Postgres(given["POSTGRES_USER"], given["POSTGRES_PASSWORD"])
            )
            held.callback(lambda: self.stop(*self.running, by=signal.SIGKILL))
            if self._starts:
                self.up()
            self._held = held.pop_all()
        return self

    def __exit__(self, *exception):
        self._held.close()

    # The Compose file

    def configure(self, **variables):
        """Add to .env, for containers started from now on."""
        with (self.directory / ".env").open("a") as file:
            file.writelines(f"{name}={value}\n" for name, value in variables.items())

    @property
    def services(self):
        lines = (self.directory / ".env").read_text().splitlines()
        variables = dict(line.split("=", 1) for line in lines)

        def value(match):
            name, kind, otherwise = match.groups()
            assert kind != "?" or variables.get(name), otherwise
            return variables.get(name) or otherwise if name else "$"

        loader = type("Loader", (yaml.SafeLoader,), {})
        loader.add_constructor(
            "tag:yaml.org,2002:str", lambda _, node: _VARIABLE.sub(value, node.value)
        )
        files = variables.get("COMPOSE_FILE", "docker-compose.yml").split(":")
        loaded = (yaml.load((SOURCE_ROOT / file).read_text(), loader) for file in files)
        return reduce(_merged, loaded)["services"]

    def containers(self, service):
        return [f"{service}-{n + 1}" for n in range(self.replicas if service == "web" else 1)]

    def volume(self, source):
        path = self.directory / source
        path.mkdir(exist_ok=True)
        return path

    def inside(self, container, command=None):
        """The command, environment and directory with which to run something in a container."""
        name = container.rpartition("-")[0]
        service = self.services[name]
        if name == "postgres":
            env = self.postgres.client_environment | {"PATH": str(programs())}
            return command, env, str(self.directory)
        places = self._places(container, service)
        pattern = re.compile("|".join(map(re.escape, places)))

        def here(text):
            return pattern.sub(lambda match: str(places[match[0]]), text)

        env = user_environment() | {"LC_ALL": "C.UTF-8"}
        path = [str(Path(sys.executable).parent), env["PATH"], "/usr/sbin"]
        env |= {"PATH": os.pathsep.join(path), "no_proxy": "127.0.0.1"}
        env |= {key: here(text) for key, text in service.get("environment", {}).items()}
        if "build" in service:
            env |= self._image(container)
        if name == "nginx":
            env["HTTP_LISTEN"] = f"127.0.0.1:{self.port}"
            env["HTTPS_LISTEN"] = f"127.0.0.1:{self.tls_port}"
        if service.get("image", "").startswith("redis:"):
            port = self.node_ports.get(name, self.redis_port)
            env["PATH"] = f"{self._redis_image(port)}{os.pathsep}{env['PATH']}"
            env["TMPDIR"] = str(self.memory(container))
        env |= self.environments.get(container, {})
        command = command or [*service.get("entrypoint", ()), *service["command"]]
        command = [*map(here, command)]
        return command, env, str(places.get("/data", self.directory))

    def _redis_image(self, port):
        """A directory for PATH, with the programs of Redis's image, on this port."""
        stem = shlex.quote(find_on_path().removesuffix("server"))
        directory = self.volume(f"redis-bin-{port}")
        if any(directory.iterdir()):
            return directory
        # A node's bus is on its port plus 10,000 by default, which may be past the last.
        ports = f"--port {port} --cluster-port {free_port()}"
        for name, command in {
            "docker-entrypoint.sh": '"$@"',
            "redis-server": f'{stem}server "$@" --bind 127.0.0.1 {ports}',
            "redis-check-aof": f'{stem}check-aof "$@"',
            "redis-cli": f'{stem}cli -p {port} "$@"',
        }.items():
            (directory / name).write_text(f"#!/bin/sh\nexec {command}\n")
            (directory / name).chmod(0o755)
        return directory

    def memory(self, container):
        """Its /dev/shm and its tmpfs, which a start empties."""
        return self.volume(f"{container}-shm")

    def _places(self, container, service):
        places = {
            "/dev/shm": self.memory(container),
            "127.0.0.1:8080": f"127.0.0.1:{self.port}",
            "postgres:5432": f"127.0.0.1:{self.postgres.port}",
            "redis:6379": f"127.0.0.1:{self.redis_port}",
            "web:8000": f"web:{self.web_port}",
            "127.0.0.11": f"127.0.0.1:{self._names.port}",
            "172.16.0.0/12": "127.0.0.1",
        }
        for name, port in self.node_ports.items():
            places[f"{name}:6379"] = places[f"172.29.6.1{name[-1]}:6379"] = f"127.0.0.1:{port}"
        for target in service.get("tmpfs", ()):
            places[target] = self.memory(container)
        for source, target, *_ in (each.split(":") for each in service.get("volumes", ())):
            is_source = source.startswith(("./deploy", "./server"))
            places[target] = SOURCE_ROOT / source if is_source else self.volume(source)
        return {key: value for key, value in places.items() if key != "/cache"}

    def _image(self, container):
        """What deploy/Dockerfile would have provided."""
        data = self.directory / "image"
        if not data.exists():
            shutil.copytree(prepared_data() / "static", data / "static")
        return {
            "FRICELLE_DATA": str(data),
            "FRICELLE_HOST": self.address(container),
            "FRICELLE_PORT": str(self.web_port),
        }

    @staticmethod
    def address(container):
        return f"127.0.0.{100 + int(container.rpartition('-')[2])}"

    def _web_addresses(self):
        # The dead ones too, as nginx may remember them for a while.
        return [self.address(container) for container in self.containers("web")]

    # Containers

    def up(self):
        self.start("postgres-1", "redis-1")
        if "form-cluster" in self.services:
            self.start(*(f"{name}-1" for name in self.node_ports))
            forming = self.run("form-cluster-1")
            assert forming.returncode == 0, forming.stdout + forming.stderr
        migration = self.run("migrate-1")
        assert migration.returncode == 0, migration.stderr
        self.start("worker-1", "solver-1", *self.containers("web"), "nginx-1")

    def start(self, *containers):
        for container in containers:
            if container == "postgres-1":
                self.postgres.start()
            elif container not in self.running:
                shutil.rmtree(self.memory(container))
                command, env, directory = self.inside(container)
                logged = f'exec "$@" >>{shlex.quote(str(self._log(container)))} 2>&1'
                child = Child(container, ["sh", "-c", logged, "sh", *command], env, directory)
                child.start()
                self.running[container] = child
        for container in containers:
            if child := self.running.get(container):
                is_up = child.wait_until(lambda it=container: self._answers(it), TIMEOUT_S)
                assert is_up, self.output(container)

    def stop(self, *containers, by=signal.SIGTERM):
        children = [self.running.pop(each) for each in containers if each in self.running]
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child.pid, by)
        for child in children:
            wait_for(lambda it=child: it.exit_code is not None)
            child.stop()

    def kill(self, container):
        self.stop(container, by=signal.SIGKILL)

    @contextmanager
    def fresh_nginx(self, **variables):
        """With nothing cached or counted. Yields a function for what it has printed."""
        self.configure(**variables)
        self.stop("nginx-1")
        earlier = len(self.output("nginx-1"))
        self.start("nginx-1")
        try:
            yield lambda: self.output("nginx-1")[earlier:]
        finally:
            shutil.rmtree(self.volume("tls"))
            self.configure(**dict.fromkeys(variables, ""))
            self.stop("nginx-1")
            self.start("nginx-1")

    def run(self, container, *command):
        return self._run(*self.inside(container, command))

    def check_health(self, container):
        form, *command = self.services[container.rpartition("-")[0]]["healthcheck"]["test"]
        return self.run(container, *{"CMD": [], "CMD-SHELL": ["sh", "-c"]}[form], *command)

    def run_script(self, name, *arguments, exit_code=0):
        """One of deploy/, whose `docker` acts on this topology. Returns its standard error."""
        script = shlex.join(map(str, [f"deploy/{name}", *arguments]))
        return self.run_shell(script, exit_code=exit_code)

    def run_shell(self, lines, exit_code=0):
        """The same for lines typed at the top of the clone."""
        env = os.environ | {"PATH": f"{self._bin}{os.pathsep}{os.environ['PATH']}"}
        result = self._run(["sh", "-ec", lines], env, self.directory)
        assert result.returncode == exit_code, result.stderr
        return result.stderr

    def output(self, container):
        return self._log(container).read_text(errors="replace")

    def _log(self, container):
        log = self.directory / f"{container}.log"
        log.touch()
        log.chmod(0o666)
        return log

    def _answers(self, container):
        if container.startswith(("redis", "node")):
            port = self.node_ports.get(container.removesuffix("-1"), self.redis_port)
            with suppress(redis.ConnectionError), redis.Redis("127.0.0.1", port, retry=None) as it:
                return it.ping()
            return False
        if container.startswith("web"):
            return is_healthy(f"http://{self.address(container)}:{self.web_port}")
        if container == "nginx-1":
            with suppress(OSError):
                return fetch(self.port, "/healthz").status == (200 if self.replicas else 503)
            return False
        return True

    @staticmethod
    def _run(command, env, directory):
        return subprocess.run(
            command,
            env=env,
            cwd=directory,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_S,
        )
