import errno
import sys

from server.launcher.child import Child
from server.launcher.supervision import kept_alive
from tests.support.server import wait_for


def failing_once(directory):
    script = "if [ -e failed ]; then touch back; exec sleep 600; fi; touch failed; exit 3"
    return Child("cook", ["sh", "-c", script], directory=directory)


def test_a_failure_is_reported_with_the_childs_last_words(tmp_path, capsys):
    with failing_once(tmp_path) as child, kept_alive(child, failure_details=lambda: "No salt."):
        wait_for((tmp_path / "back").exists)
    assert (
        capsys.readouterr().err == "The cook stopped (exit code 3). Starting it again. No salt.\n"
    )


def test_a_child_is_started_again_although_nothing_can_be_printed(tmp_path, monkeypatch):
    class FullFile:
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys, "stderr", FullFile())
    with failing_once(tmp_path) as child, kept_alive(child):
        wait_for((tmp_path / "back").exists, timeout_s=30)
