"""When `fricelle serve` cannot start, it names the cause and the cure."""

import os
import shutil
import socket

import pytest

from server.data_directory import redis_socket
from server.launcher import LaunchError
from server.launcher.redis_program import find_on_path, find_or_install
from tests.support.commands import fricelle
from tests.support.fetching import fetch
from tests.support.server import private_redis


def refusal(data, *flags, env=None):
    result = fricelle("serve", "--data", data, "--port", "0", *flags, env=env)
    assert result.returncode != 0
    assert result.stdout == ""
    assert "Traceback" not in result.stderr
    return result.stderr


def write_program(path, script):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", str(port))


def test_a_data_directory_in_use(server):
    assert f"in use by another Fricelle (process {server.process.pid})" in refusal(server.data_dir)
    assert fetch(server.port, "/healthz").status == 200


def test_a_data_directory_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another with --data" in refusal(tmp_path / "file" / "data")


def test_a_public_url_with_a_path(tmp_path):
    assert "has a path" in refusal(tmp_path, "--public-url", "https://cards.example/freecell")


def test_a_redis_url_that_does_not_answer_keeps_its_password(tmp_path):
    message = refusal(tmp_path, env={"REDIS_URL": f"unix://:hush-hush@{tmp_path}/none"})
    assert "Cannot use the Redis at REDIS_URL" in message
    assert "hush-hush" not in message


def test_a_redis_url_that_is_no_url(tmp_path):
    assert "redis://" in refusal(tmp_path, env={"REDIS_URL": "nonsense"})


def test_a_database_url_that_is_no_url(tmp_path):
    assert "DATABASE_URL" in refusal(tmp_path, env={"DATABASE_URL": "nonsense"})


def test_a_damaged_database_is_left_as_it_is(tmp_path):
    database = tmp_path / "fricelle.sqlite3"
    database.write_text("not a database" * 100)
    assert f"Cannot migrate the database {database}" in refusal(tmp_path)
    assert database.read_text() == "not a database" * 100


def test_a_damaged_redis_file(tmp_path):
    with private_redis(tmp_path):
        pass
    next(tmp_path.glob("redis/*/*.incr.aof")).write_text("nonsense\n")
    assert "redis-check-aof" in refusal(tmp_path)


@pytest.mark.parametrize("flaw", ["open to others", "a link", "somebody else's"])
def test_a_socket_directory_that_is_not_private(flaw, tmp_path, monkeypatch):
    directory = tmp_path / "socket"
    monkeypatch.setattr("server.launcher.redis_server.redis_socket", lambda _: directory / "redis")
    if flaw == "a link":
        directory.symlink_to(tmp_path)
    else:
        directory.mkdir()
        directory.chmod(0o755 if flaw == "open to others" else 0o700)
    if flaw == "somebody else's":
        monkeypatch.setattr(os, "getuid", lambda: directory.stat().st_uid + 1)
    with pytest.raises(LaunchError, match="not a private directory"), private_redis(tmp_path):
        pass


def test_the_socket_path_is_short_however_long_the_data_directory(tmp_path):
    assert len(os.fsencode(redis_socket(tmp_path / ("long" * 50)))) < 100


def test_no_redis_or_an_old_one_gets_the_install_line(tmp_path):
    write_program(tmp_path / "bin" / "redis-server", "echo Redis server v=6.0.16")
    write_program(tmp_path / "bin" / "brew", "exit 1")
    assert "`brew install redis`" in refusal(tmp_path, env={"PATH": tmp_path / "bin"})


def test_conda_is_asked_for_redis_once(tmp_path, monkeypatch, capsys):
    asked = tmp_path / "asked"
    write_program(
        tmp_path / "bin" / "micromamba",
        f'''echo "$@" >> "{asked}"
        while [ "$1" != --prefix ]; do shift; done
        {shutil.which("mkdir")} -p "$2/bin"
        {shutil.which("ln")} -s "{find_on_path()}" "$2/bin/redis-server"''',
    )
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    data = tmp_path / "my games"

    with private_redis(data):
        assert "Installing conda-forge's" in capsys.readouterr().err
    assert find_or_install(data).startswith(str(data))
    assert asked.read_text().count("--override-channels --channel conda-forge redis-server") == 1
