import pytest

from tests.support.api import Caller


@pytest.fixture(autouse=True)
def _storage(storage):
    pass


@pytest.fixture
def board():
    """The named fields of each row of a board, as the API gives it."""

    def board(path, *fields, caller=None, part="results"):
        response = (caller or Caller()).get(f"/leaderboards/{path}")
        assert response.status_code == 200, response.json()
        rows = [row | row["player"] for row in response.json()[part]]
        return [tuple(row[name] for name in fields) for row in rows]

    return board
