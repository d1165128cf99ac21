"""Starting a child again when it dies."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from server.launcher.child import Child

CHECK_EVERY_S = 0.2
LONGEST_PAUSE_S = 10
STEADY_AFTER_S = 10
CHECK_REASON_EVERY_S = 1
# The other children log their failures meanwhile, which would push the cause out of sight.
LOG_REASON_EVERY_S = 10


@contextmanager
def kept_alive(
    child: Child,
    reason_to_wait: Callable[[], str] = lambda: "",
    failure_details: Callable[[], str] = lambda: "",
) -> Iterator[None]:
    """Restart a running child whenever it ends, for the length of the block.

    The restart waits while `reason_to_wait` returns a reason why the child cannot run.
    `failure_details` explains a failure, for a child that does not print that itself.
    """
    done = threading.Event()
    arguments = (child, reason_to_wait, failure_details, done)
    supervisor = threading.Thread(target=_supervise, args=arguments, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        done.set()
        supervisor.join()


def _supervise(
    child: Child,
    reason_to_wait: Callable[[], str],
    failure_details: Callable[[], str],
    done: threading.Event,
) -> None:
    pause_s = 0.0
    started = time.monotonic()
    while not done.wait(CHECK_EVERY_S):
        if (code := child.exit_code) is None:
            continue
        child.stop()
        if reason_to_wait():
            _wait_out(reason_to_wait, done)
            if done.is_set():
                return
            _log(f"Starting the {child.name} again.")
            pause_s = 0
        else:
            cause = f"signal {-code}" if code < 0 else f"exit code {code}"
            details = failure_details() if code > 0 else ""
            _log(f"The {child.name} stopped ({cause}). Starting it again. {details}".strip())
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
            _log(f"The {child.name} could not start: {error}")


def _wait_out(reason_to_wait: Callable[[], str], done: threading.Event) -> None:
    log_at = time.monotonic()
    while not done.is_set() and (reason := reason_to_wait()):
        if time.monotonic() >= log_at:
            _log(reason)
            log_at = time.monotonic() + LOG_REASON_EVERY_S
        done.wait(CHECK_REASON_EVERY_S)


def _log(line: str) -> None:
    # The output may go to a file on the very disk that is full, and supervision must go on.
    with suppress(OSError):
        print(line, file=sys.stderr)
