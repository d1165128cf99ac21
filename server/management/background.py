"""What the worker's command and the solver's have in common."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.repeating import RepeatedTask, run_side_by_side
from server import heartbeat
from server.health import ask_stores

HEARTBEAT_S = 2


class BackgroundCommand(BaseCommand):
    requires_system_checks = []
    # How long a task's step may take, or keep failing, before the process is unhealthy.
    unhealthy_after_s: float

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--heartbeat",
            type=Path,
            metavar="FILE",
            help="Report there for `fricelle health --heartbeat FILE`. Each process needs its own.",
        )

    def repeat(self, stop: Event, tasks: Sequence[RepeatedTask], options: dict[str, Any]) -> None:
        """Run the tasks until `stop` is set, and write a heartbeat if the options ask for one."""
        if file := options["heartbeat"]:
            monitor = TaskMonitor(tasks, self.unhealthy_after_s)
            try:
                heartbeat.write(file, ["It is starting."])
            except (OSError, ValueError) as error:
                raise CommandError(f"Cannot write the heartbeat to {file}: {error}") from None
            beat = RepeatedTask(
                "heartbeat", lambda: heartbeat.write(file, monitor.problems()), HEARTBEAT_S
            )
            tasks = [*monitor.tasks, beat]
        run_side_by_side(stop, *tasks)


class TaskMonitor:
    """Reports the tasks that are stuck or failing.

    Run its `tasks`, which wrap the given ones and note each success.
    """

    def __init__(self, tasks: Sequence[RepeatedTask], unhealthy_after_s: float) -> None:
        self._unhealthy_after_s = unhealthy_after_s
        self._due_at = {task.name: time.monotonic() for task in tasks}
        self.tasks = [self._monitored(task) for task in tasks]

    def problems(self) -> Iterator[str]:
        # An idle process would not find out by itself that the database is away.
        for store, answers in ask_stores().items():
            if not answers:
                yield f"No answer from {store}."
        for name, due_at in self._due_at.items():
            if (late_s := time.monotonic() - due_at) > self._unhealthy_after_s:
                yield f"Stuck or failing for {late_s:.0f} s: {name}."

    def _monitored(self, task: RepeatedTask) -> RepeatedTask:
        def step() -> None:
            task.step()
            self._due_at[task.name] = time.monotonic() + task.pause_s

        return task._replace(step=step)
