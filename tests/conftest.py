import secrets

import hypothesis
import pytest

from tests.support.server import Server, private_redis

# Timing belongs in bench/, and a failure must repeat when the test is run again.
hypothesis.settings.register_profile(
    "fricelle", deadline=None, derandomize=True, suppress_health_check=["too_slow"]
)
hypothesis.settings.load_profile("fricelle")


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with private_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def storage(db, settings, redis_url):
    """The test database and a real Redis, both empty, for code that runs in this process."""
    settings.REDIS_URL = redis_url
    settings.REDIS_PREFIX = f"{secrets.token_hex(4)}:"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `fricelle serve`, for all the tests that need not stop it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
