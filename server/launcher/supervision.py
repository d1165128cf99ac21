"""Starting a child again when it dies."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from server.launcher.child import Child

CHECK_EVERY_S = 0.2
LONGEST_PAUSE_S = 10
STEADY_AFTER_S = 10


@contextmanager
def kept_alive(child: Child) -> Iterator[None]:
    """Restart a running child whenever it ends, for the length of the block."""
    done = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(child, done), daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        done.set()
        supervisor.join()


def _supervise(child: Child, done: threading.Event) -> None:
    pause_s = 0.0
    started = time.monotonic()
    while not done.wait(CHECK_EVERY_S):
        if (code := child.exit_code) is None:
            continue
        cause = f"signal {-code}" if code < 0 else f"exit code {code}"
        print(f"The {child.name} stopped ({cause}). Starting it again.", file=sys.stderr)
        child.stop()
        if time.monotonic() - started > STEADY_AFTER_S:
            pause_s = 0
        if done.wait(pause_s):
            return
        # A child that keeps failing must not fill the terminal or take a whole core.
        pause_s = min(max(2 * pause_s, 0.5), LONGEST_PAUSE_S)
        started = time.monotonic()
        try:
            child.start()
        except OSError as error:
            print(f"The {child.name} could not start: {error}", file=sys.stderr)
