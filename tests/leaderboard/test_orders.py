import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leaderboard import boards
from leaderboard.models import View
from leaderboard.orders import MemoryOrder


def test_sqlite_looks_a_few_players_up_and_does_not_read_the_whole_board(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans by its statistics.")
    with CaptureQueriesContext(connection) as made:
        MemoryOrder(boards.of_ratings("freecell"), View.FAIR, ["Ann", "Bo"])
    plan = connection.connection.execute(f"EXPLAIN QUERY PLAN {made[0]['sql']}").fetchall()
    assert "COVERING INDEX board_by_player (board=? AND player_id=?)" in plan[-1][-1]
