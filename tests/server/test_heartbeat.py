from contextlib import suppress
from threading import Event
from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from games.repeating import RepeatedTask
from server.management import background
from server.management.background import Watch
from server.management.commands import worker

pytestmark = pytest.mark.usefixtures("storage")

PATIENCE_S = 60


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(background, "time", clock)
    return clock


def test_a_long_step_is_no_trouble_but_an_endless_one_is(clock):
    seen = []

    def step():
        for clock.now in PATIENCE_S, PATIENCE_S + 1:
            seen.append(list(watch.troubles()))

    watch = Watch([RepeatedTask("thinking", step)], PATIENCE_S)
    watch.tasks[0].step()

    assert seen == [[], ["Stuck or failing for 61 s: thinking."]]
    assert list(watch.troubles()) == []


def test_a_chore_that_keeps_failing_is_trouble_and_one_that_rests_is_not(clock):
    watch = Watch(
        [RepeatedTask("dividing", lambda: 1 / 0), RepeatedTask("tidying", list, 3600)], PATIENCE_S
    )
    failing, resting = watch.tasks
    resting.step()
    clock.now = 3600
    with suppress(ZeroDivisionError):
        failing.step()

    assert list(watch.troubles()) == ["Stuck or failing for 3600 s: dividing."]


def test_a_store_that_is_away_is_trouble_even_to_an_idle_process(settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/nobody.sock"
    assert list(Watch([], PATIENCE_S).troubles()) == ["No answer from redis."]


def test_a_heartbeat_that_cannot_be_written_stops_the_start(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write the heartbeat to .*nowhere"):
        worker.Command().repeat(Event(), [], {"heartbeat": tmp_path / "nowhere" / "heartbeat"})
