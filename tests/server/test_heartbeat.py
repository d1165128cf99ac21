from contextlib import suppress
from threading import Event
from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from games.repeating import RepeatedTask
from server.management import background
from server.management.background import TaskMonitor
from server.management.commands import worker

pytestmark = pytest.mark.usefixtures("storage")

UNHEALTHY_AFTER_S = 60


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(background, "time", clock)
    return clock


def test_a_long_step_is_healthy_but_an_endless_one_is_not(clock):
    seen = []

    def step():
        for clock.now in UNHEALTHY_AFTER_S, UNHEALTHY_AFTER_S + 1:
            seen.append(list(monitor.problems()))

    monitor = TaskMonitor([RepeatedTask("thinking", step)], UNHEALTHY_AFTER_S)
    monitor.tasks[0].step()

    assert seen == [[], ["Stuck or failing for 61 s: thinking."]]
    assert list(monitor.problems()) == []


def test_a_task_that_keeps_failing_is_unhealthy_and_one_that_rests_is_not(clock):
    monitor = TaskMonitor(
        [RepeatedTask("dividing", lambda: 1 / 0), RepeatedTask("tidying", list, 3600)],
        UNHEALTHY_AFTER_S,
    )
    failing, resting = monitor.tasks
    resting.step()
    clock.now = 3600
    with suppress(ZeroDivisionError):
        failing.step()

    assert list(monitor.problems()) == ["Stuck or failing for 3600 s: dividing."]


def test_a_store_that_is_away_is_a_problem_even_for_an_idle_process(settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/nobody.sock"
    assert list(TaskMonitor([], UNHEALTHY_AFTER_S).problems()) == ["No answer from redis."]


def test_a_heartbeat_that_cannot_be_written_stops_the_start(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write the heartbeat to .*nowhere"):
        worker.Command().repeat(Event(), [], {"heartbeat": tmp_path / "nowhere" / "heartbeat"})
