"""The loop that all background work runs in."""

import logging
import signal
from collections.abc import Callable
from threading import Event, Thread
from typing import NamedTuple

from django.db import close_old_connections

from games.outages import OUTAGE

logger = logging.getLogger(__name__)

RETRY_S = 1


class RepeatedTask(NamedTuple):
    name: str
    step: Callable[[], object]
    pause_s: float = 0


def stop_on_signals() -> Event:
    stop = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def run_side_by_side(stop: Event, *tasks: RepeatedTask) -> None:
    """Repeat the tasks until `stop`, each in its own thread so that none delays another."""
    threads = [Thread(target=_repeat, args=(task, stop)) for task in tasks]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def _repeat(task: RepeatedTask, stop: Event) -> None:
    is_in_outage = False
    while not stop.is_set():
        pause_s: float = RETRY_S
        try:
            task.step()
            pause_s, is_in_outage = task.pause_s, False
        except OUTAGE as error:
            if not is_in_outage:
                logger.warning("Storage is unavailable; %s waits for it: %s", task.name, error)
            is_in_outage = True
        except Exception:
            logger.exception("Background work failed; trying again")
        close_old_connections()
        stop.wait(pause_s)
