"""A child process that cannot outlive its parent, however the parent ends."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from server.data_directory import IN_A_CLONE, SOURCE_ROOT

STOP_GRACE_S = 8
POLL_S = 0.02

# A killed parent can tell nobody, but the system closes its pipes. This shell shares the child's
# process group, waits for its input to close, and then ends the group: politely, then by force.
_WATCHDOG = """
trap '' HUP INT TERM
read -r child grace_s; read -r _
kill -s TERM 0
tenths=0
while [ $tenths -lt $((grace_s * 10)) ] && kill -0 "$child"; do
    sleep 0.1; tenths=$((tenths + 1))
done
kill -s KILL 0
"""


@dataclass
class Child:
    """As a context manager, runs the command for the length of the block."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    directory: Path | None = None
    inherited_fds: Sequence[int] = ()
    stdout: int | None = None
    _process: subprocess.Popen[bytes] = field(init=False)
    _watchdog: subprocess.Popen[bytes] = field(init=False)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def start(self) -> None:
        # In a group of its own the child misses Ctrl-C, so the parent chooses who stops first.
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._process = subprocess.Popen(
            self.command,
            env=self.environment,
            cwd=self.directory,
            stdin=subprocess.DEVNULL,
            stdout=self.stdout,
            pass_fds=self.inherited_fds,
            process_group=self._watchdog.pid,
        )
        assert self._watchdog.stdin
        os.write(self._watchdog.stdin.fileno(), b"%d %d\n" % (self.pid, STOP_GRACE_S))

    def wait(self) -> int:
        return self._process.wait()

    def wait_until(self, ready: Callable[[], bool], timeout_s: float) -> bool:
        """Poll until `ready` is true. Return False if the child ends, or time runs out, first."""
        deadline = time.monotonic() + timeout_s
        while self.exit_code is None and time.monotonic() < deadline:
            if ready():
                return True
            time.sleep(POLL_S)
        return False

    def stop(self) -> None:
        if self._watchdog.returncode is not None:
            return
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_GRACE_S)
        # macOS refuses to signal a group in which only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._watchdog.pid, signal.SIGKILL)
        self._process.wait()
        self._watchdog.communicate()


def python_child(
    name: str,
    *module_and_arguments: str,
    environment: Mapping[str, str] = os.environ,
    inherited_fds: Sequence[int] = (),
) -> Child:
    """Return a child that runs a module of this very copy of Fricelle."""
    # -P keeps the working directory off the path, where a stray server.py would shadow ours.
    command = [sys.executable, "-P", "-m", *module_and_arguments]
    return Child(name, command, with_source_path(environment), inherited_fds=inherited_fds)


def with_source_path(environment: Mapping[str, str]) -> dict[str, str]:
    """Add a clone to PYTHONPATH, so that children can import it even if it is not installed."""
    if not IN_A_CLONE:
        return dict(environment)
    paths = [str(SOURCE_ROOT), environment.get("PYTHONPATH")]
    return {**environment, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
