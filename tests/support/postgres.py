"""A throw-away PostgreSQL. `python -m tests.support.postgres COMMAND` runs a command beside one."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.support.server import TIMEOUT_S, free_port, wait_for

# Only a power cut could tell the difference.
_HASTY = ("--fsync=off", "--full_page_writes=off")


def programs():
    """The directory with the server and its clients, which Debian keeps off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return Path(found).resolve().parent


class Postgres:
    """A cluster on loopback, with one user and a database of the same name."""

    def __init__(self, user="fricelle", password="secret"):
        self.port = free_port()
        self.url = f"postgres://{user}:{password}@127.0.0.1:{self.port}/{user}"
        self.client_environment = {
            "PGHOST": "127.0.0.1",
            "PGPORT": str(self.port),
            "PGPASSWORD": password,
        }
        self._user, self._password, self._process = user, password, None
        self._directory = Path(tempfile.mkdtemp(prefix="fricelle-postgres-"))
        self._options = {"cwd": self._directory, "env": os.environ | {"LC_ALL": "C"}}
        if os.getuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._directory, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        (self._directory / "password").write_text(self._password)
        command = [programs() / "initdb", "data", "--no-sync", "--encoding=UTF8"]
        command += ["--auth=scram-sha-256", f"--username={self._user}", "--pwfile=password"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._options)
        self.start()
        with self.connect(dbname="postgres") as connection:
            connection.execute(f"CREATE DATABASE {self._user}")
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self._directory)

    def start(self):
        if self._process is None:
            command = [programs() / "postgres", "-D", "data", "-k", "", "-h", "127.0.0.1", *_HASTY]
            with (self._directory / "log").open("a") as log:
                self._process = subprocess.Popen(
                    [*command, "-p", str(self.port)], stderr=log, **self._options
                )
            wait_for(self._answers)

    def stop(self):
        """At once, cutting off its clients, as stopping its container does."""
        if self._process:
            self._process.send_signal(signal.SIGINT)
            self._process.wait(TIMEOUT_S)
            self._process = None

    def connect(self, **options):
        return psycopg.connect(self.url, autocommit=True, **options)

    def _answers(self):
        assert self._process.poll() is None, (self._directory / "log").read_text()
        with suppress(psycopg.OperationalError), self.connect(dbname="postgres"):
            return True
        return False


if __name__ == "__main__":
    with Postgres() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}))
