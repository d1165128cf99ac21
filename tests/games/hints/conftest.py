import pytest

from tests.support.analysis import run_solver_while_waiting
from tests.support.api import Caller


@pytest.fixture
def jobs_done(storage, monkeypatch):
    return run_solver_while_waiting(monkeypatch)


@pytest.fixture
def ann(jobs_done):
    return Caller.guest("Ann")


@pytest.fixture
def bo(jobs_done):
    return Caller.guest("Bo")
