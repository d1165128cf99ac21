import pytest

from games.solver.solver import Solver


@pytest.fixture(scope="session")
def solver():
    return Solver(1_000_000)
