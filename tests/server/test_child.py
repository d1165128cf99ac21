import signal
import subprocess
import sys

import psutil

from server.launcher import child
from server.launcher.child import Child
from tests.support.server import is_alive, user_environment, wait_for

# Ignores polite requests, as does the process that it starts.
STUBBORN = ["sh", "-c", "trap '' TERM; sleep 600 & touch ready; wait"]


def test_a_stubborn_child_and_its_own_children_are_stopped_by_force(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "STOP_GRACE_S", 0)
    with Child("stubborn", STUBBORN, directory=tmp_path) as stubborn:
        wait_for((tmp_path / "ready").exists)
        family = psutil.Process(stubborn.pid).children()
    assert stubborn.exit_code == -signal.SIGKILL
    assert family
    wait_for(lambda: not any(map(is_alive, family)))


def test_they_are_stopped_also_when_the_parent_is_killed(tmp_path):
    script = f"""
from server.launcher import child
child.STOP_GRACE_S = 1
with child.Child("stubborn", {STUBBORN}) as stubborn:
    stubborn.wait()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, env=user_environment()
    ) as p:
        wait_for((tmp_path / "ready").exists)
        family = psutil.Process(p.pid).children(recursive=True)
        p.kill()
    assert len(family) >= 3
    wait_for(lambda: not any(map(is_alive, family)))
