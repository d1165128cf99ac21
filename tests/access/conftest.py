import pytest

from tests.support.analysis import run_solver_while_waiting
from tests.support.scene import Scene


@pytest.fixture
def scene_at(storage, committing, settings, monkeypatch):
    """With the solver and the mail on, so that no route is shut for want of them."""
    settings.RATE_LIMITS, settings.SENDS_MAIL = False, True
    run_solver_while_waiting(monkeypatch)
    return Scene
