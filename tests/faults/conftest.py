import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def victim(tmp_path_factory):
    """A server that tests may break, as long as they leave it running."""
    with Server(tmp_path_factory.mktemp("victim")) as running:
        yield running
