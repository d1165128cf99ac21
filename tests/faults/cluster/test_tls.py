"""Redis behind TLS and a password, as a hosted one is: one server, and a cluster of six."""

import subprocess
from contextlib import ExitStack, contextmanager, suppress

import pytest
import redis

from games.store import keys
from server import redis_clients
from server.data_directory import SOURCE_ROOT
from server.launcher.redis_program import find_on_path
from tests.support.certificates import write_certificate
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import Server, free_port, wait_for

PASSWORD = "hushhush"
LINE = solution()
NODE_CONFIGURATION = SOURCE_ROOT / "deploy/redis-cluster.conf"


@pytest.fixture
def certificate(tmp_path):
    return write_certificate(tmp_path / "redis.pem")


def url_of(ports, certificate, scheme="rediss"):
    nodes = ",".join(f"127.0.0.1:{port}" for port in ports)
    return f"{scheme}://:{PASSWORD}@{nodes}?ssl_ca_certs={certificate}"


@contextmanager
def tls_redis(certificate, *configuration):
    """Yield the port and the process of a Redis that speaks nothing but TLS."""
    port = free_port()
    directory = certificate.with_name(str(port))
    directory.mkdir()
    settings = {
        "bind": "127.0.0.1",
        "port": 0,
        "tls-port": port,
        "cluster-port": free_port(),
        **dict.fromkeys(["tls-cert-file", "tls-key-file", "tls-ca-cert-file"], certificate),
        **dict.fromkeys(["tls-cluster", "tls-replication"], "yes"),
        **dict.fromkeys(["requirepass", "masterauth"], PASSWORD),
        "tls-auth-clients": "no",
    }
    flags = [text for name, value in settings.items() for text in (f"--{name}", str(value))]
    command = [find_on_path(), *configuration, *flags]

    def answers():
        with suppress(redis.ConnectionError), node_client(port, certificate) as client:
            return client.ping()

    with subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(answers)
            yield port, process
        finally:
            process.kill()


def node_client(port, certificate):
    return redis_clients.connect(url_of([port], certificate))


def win_watched(server, interruption=lambda code: None):
    """Win a race, with an interruption half-way, while the rival sees every move."""
    ann, bo = Program(server), Program(server)
    code = started_race(ann, bo)
    with ann.connect(code) as socket, bo.connect(code) as rival:
        socket.play(LINE[:30])
        interruption(code)
        socket.play(LINE[30:])
        rival.until(lambda: rival.seat(ann)["status"] == "won")
        rival.resign()
    # The first request for a dead primary is refused, and has the process find the new one.
    games = wait_for(lambda: ann.call("GET", f"/players/{ann.id}/games").body.get("results"))
    assert [game["status"] for game in games] == ["won"]


def test_a_race_is_played_on_one_redis(tmp_path, certificate):
    with tls_redis(certificate) as (port, _):  # noqa: SIM117
        with Server(tmp_path / "data", env={"REDIS_URL": url_of([port], certificate)}) as server:
            win_watched(server)


@pytest.mark.parametrize("scheme", ["rediss", "rediss+cluster"])
def test_a_wrong_certificate_is_refused_by_name(tmp_path, certificate, scheme):
    other = write_certificate(tmp_path / "other.pem")
    with tls_redis(certificate) as (port, _):
        server = Server(tmp_path / "data", env={"REDIS_URL": url_of([port], other, scheme)})
        with pytest.raises(AssertionError, match="The server ended"):
            server.start()
    assert "certificate verify failed" in server.output()
    assert PASSWORD not in server.output()


def test_a_race_outlasts_a_primary_of_a_cluster(tmp_path, certificate):
    with ExitStack() as stack:
        nodes = dict(
            stack.enter_context(tls_redis(certificate, NODE_CONFIGURATION)) for _ in range(6)
        )
        subprocess.run(
            [
                *("redis-cli", "--tls", "--cacert", certificate, "-a", PASSWORD),
                *("--cluster-yes", "--cluster-replicas", "1", "--cluster", "create"),
                *(f"127.0.0.1:{port}" for port in nodes),
            ],
            check=True,
            capture_output=True,
        )
        clients = [stack.enter_context(node_client(port, certificate)) for port in nodes]
        wait_for(lambda: sum(each.role()[-2] == "connected" for each in clients) == 3)
        url = url_of(nodes, certificate, "rediss+cluster")

        def kill_primary(code):
            with redis_clients.connect(url) as cluster:
                nodes[cluster.get_node_from_key(keys.race(code)).port].kill()

        with Server(tmp_path / "data", env={"REDIS_URL": url}) as server:
            win_watched(server, kill_primary)
