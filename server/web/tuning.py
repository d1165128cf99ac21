"""Settings of the interpreter and the system that suit a process with thousands of sockets."""

import gc
import resource
import sys
from contextlib import suppress
from typing import Any

ALLOCATIONS_PER_COLLECTION = 10_000
# After each system call the event loop waits this long for a view's thread. Python's own is 5 ms.
SWITCH_INTERVAL_S = 0.0005
OPEN_FILES = 65_536


def tune_process() -> None:
    """Call once the application has been imported."""
    _calm_the_collector()
    _allow_many_sockets()
    sys.setswitchinterval(SWITCH_INTERVAL_S)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    """For ASGI servers that announce their start, as uvicorn does and Daphne does not."""
    await receive()
    tune_process()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _calm_the_collector() -> None:
    """Every socket waits while it runs, and by default it keeps scanning what is still in use."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)


def _allow_many_sockets() -> None:
    """The usual limit is 1,024, or 256 on macOS."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
