"""The locks that keep a data directory to one server. The system frees them when holders end."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from server.data_directory import is_disk_full
from server.launcher import LaunchError
from server.launcher.child import POLL_S, STOP_GRACE_S


@contextmanager
def lock_data_directory(directory: Path) -> Iterator[int]:
    """Hold the directory, and yield a descriptor that every child should inherit.

    The launcher alone holds one lock, so a second launcher is refused at once. Its children
    share the other, so the successor of a killed launcher waits until they have left.
    """
    with ExitStack() as stack:
        try:
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            launcher = stack.enter_context((directory / "launcher.lock").open("a+"))
            children = stack.enter_context((directory / "children.lock").open("a"))
        except OSError as error:
            raise LaunchError(
                f"Cannot use {directory} as the data directory: {error.strerror}. "
                "Choose another with --data."
            ) from None
        # The short wait lets a launcher that was killed an instant ago finish dying.
        if not _lock(launcher, timeout_s=0.5):
            launcher.seek(0)
            raise LaunchError(
                f"The data directory {directory} is in use by another Fricelle "
                f"(process {launcher.read()}). Stop that one, or choose another with --data."
            )
        if is_disk_full(directory):
            raise LaunchError(
                f"The disk that holds {directory} is full. Free some space, and start again."
            )
        launcher.truncate(0)
        print(os.getpid(), end="", file=launcher, flush=True)
        if not _lock(children, timeout_s=2 * STOP_GRACE_S):
            raise LaunchError(
                f"The data directory {directory} is in use by what is left of an earlier "
                "Fricelle. Stop the processes that have children.lock open there."
            )
        yield children.fileno()


def _lock(file: IO[str], timeout_s: float) -> bool:
    deadline = time.monotonic() + timeout_s
    while time.monotonic() < deadline:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(POLL_S)
        else:
            return True
    return False
