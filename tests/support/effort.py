"""FRICELLE_TEST_EFFORT=30 makes the tests of access and bad input try thirty times as much."""

import os

EFFORT = int(os.environ.get("FRICELLE_TEST_EFFORT", "1"))
