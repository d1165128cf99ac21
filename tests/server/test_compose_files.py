"""What Docker Compose itself makes of the two files. This needs no Docker engine."""

import json
import shutil

import pytest

from server.data_directory import SOURCE_ROOT
from tests.support.cluster import COMPOSE_FILE
from tests.support.commands import run


@pytest.fixture(scope="module")
def compose():
    for command in ["docker", "compose"], ["docker-compose"]:
        if shutil.which(command[0]):
            version = run(*command, "version", "--short")
            if version.returncode == 0 and not version.stdout.startswith("1."):
                return command
    pytest.skip("Docker Compose is not installed.")


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(SOURCE_ROOT / "deploy", tmp_path / "deploy")
    shutil.copy(SOURCE_ROOT / "docker-compose.yml", tmp_path)
    return tmp_path


def configuration(compose, clone, *flags):
    result = run(*compose, *flags, "config", "--format", "json", cwd=clone)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("by_flag", [True, False], ids=["-f", "COMPOSE_FILE"])
def test_the_single_container_reads_the_env_at_the_top(compose, clone, by_flag):
    lines = ["FRICELLE_PORT=9001", "EMAIL_URL=smtp://mail.example", "SECRET_KEY=not-this-site-s"]
    flags = ["-f", "deploy/single.yml"] if by_flag else []
    if not by_flag:
        lines.append("COMPOSE_FILE=deploy/single.yml")
    (clone / ".env").write_text("\n".join(lines))

    found = configuration(compose, clone, *flags)

    service = found["services"]["fricelle"]
    assert service["ports"][0]["published"] == "9001"
    assert service["environment"]["EMAIL_URL"] == "smtp://mail.example"
    assert "SECRET_KEY" not in service["environment"]
    assert service["build"]["context"] == str(clone)
    assert found["volumes"]["data"]["name"] == "fricelle_data"


def test_it_needs_no_env(compose, clone):
    found = configuration(compose, clone, "-f", "deploy/single.yml")
    [port] = found["services"]["fricelle"]["ports"]
    assert (port["host_ip"], port["published"]) == ("127.0.0.1", "8000")


def test_nothing_in_the_env_weakens_redis_or_mangles_the_password(compose, clone):
    (clone / ".env").write_text(
        "SECRET_KEY=key\nPOSTGRES_PASSWORD=a%41/b\nFRICELLE_REDIS_FSYNC=everysec\n"
    )

    services = configuration(compose, clone)["services"]

    assert "--appendfsync always" in " ".join(services["redis"]["command"])
    assert services["web"]["environment"]["PGPASSWORD"] == "a%41/b"


def test_the_cluster_overlay_gives_every_process_the_cluster(compose, clone):
    lines = "SECRET_KEY=key", "POSTGRES_PASSWORD=secret", f"COMPOSE_FILE={COMPOSE_FILE}"
    (clone / ".env").write_text("\n".join(lines))

    services = configuration(compose, clone)["services"]

    for name in "web", "worker", "solver", "migrate":
        assert services[name]["environment"]["REDIS_URL"].startswith("redis+cluster://")
        assert services[name]["environment"]["SECRET_KEY"] == "key"
        assert services[name]["networks"].keys() == {"default", "cluster"}
    assert services["migrate"]["depends_on"].keys() == {"form-cluster", "postgres", "redis"}
    assert "manage prepare" in services["migrate"]["command"][-1]
    assert services["node6"]["volumes"][1]["source"] == str(clone / "deploy/redis-cluster.conf")
