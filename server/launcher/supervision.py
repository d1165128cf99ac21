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
RETRY_OBSTACLE_S = 1
# The other children log their failures meanwhile, which would push the cause out of sight.
REPEAT_OBSTACLE_S = 10


@contextmanager
def kept_alive(
    child: Child,
    obstacle: Callable[[], str] = lambda: "",
    last_words: Callable[[], str] = lambda: "",
) -> Iterator[None]:
    """Restart a running child whenever it ends, for the length of the block.

    While `obstacle` gives a reason why the child cannot run, the restart waits. `last_words`
    gives the child's own account of a failure, for a child that does not print one.
    """
    done = threading.Event()
    arguments = (child, obstacle, last_words, done)
    supervisor = threading.Thread(target=_supervise, args=arguments, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        done.set()
        supervisor.join()


def _supervise(
    child: Child, obstacle: Callable[[], str], last_words: Callable[[], str], done: threading.Event
) -> None:
    pause_s = 0.0
    started = time.monotonic()
    while not done.wait(CHECK_EVERY_S):
        if (code := child.exit_code) is None:
            continue
        child.stop()
        if obstacle():
            _wait_out(obstacle, done)
            if done.is_set():
                return
            _say(f"Starting the {child.name} again.")
            pause_s = 0
        else:
            cause = f"signal {-code}" if code < 0 else f"exit code {code}"
            account = last_words() if code > 0 else ""
            _say(f"The {child.name} stopped ({cause}). Starting it again. {account}".strip())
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
            _say(f"The {child.name} could not start: {error}")


def _wait_out(obstacle: Callable[[], str], done: threading.Event) -> None:
    say_at = time.monotonic()
    while not done.is_set() and (reason := obstacle()):
        if time.monotonic() >= say_at:
            _say(reason)
            say_at = time.monotonic() + REPEAT_OBSTACLE_S
        done.wait(RETRY_OBSTACLE_S)


def _say(line: str) -> None:
    # The output may go to a file on the very disk that is full, and supervision must go on.
    with suppress(OSError):
        print(line, file=sys.stderr)
