"""Connections to SQLite are used again, but never with another's unfinished work."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from server.sqlite3.base import DatabaseWrapper

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own pool")


@pytest.fixture
def visit(tmp_path, django_db_blocker):
    """Runs statements as a request does, in a new thread, and returns the last one's rows."""

    def run(statements, name):
        database = DatabaseWrapper(connection.settings_dict | {"NAME": tmp_path / name})
        with database.cursor() as cursor:
            for statement in statements:
                rows = cursor.execute(statement).fetchall()
        database.close()
        return rows

    def in_a_thread(*statements, name="one"):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run, statements, name).result()

    with django_db_blocker.unblock():
        yield in_a_thread


def test_the_next_request_to_that_database_gets_the_same_connection(visit):
    visit("CREATE TEMPORARY TABLE mark (n)")
    assert visit("SELECT name FROM sqlite_temp_master") == [("mark",)]
    assert visit("SELECT name FROM sqlite_temp_master", name="other") == []


def test_an_open_transaction_is_not_passed_on(visit):
    visit("CREATE TABLE numbers (n)", "BEGIN", "INSERT INTO numbers VALUES (1)")
    assert visit("SELECT n FROM numbers") == []
