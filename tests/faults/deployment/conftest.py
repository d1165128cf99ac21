"""What docker-compose.yml describes, run without Docker."""

import pytest

from tests.support.topology import Topology


@pytest.fixture(scope="package")
def site():
    """Tests may break it, as long as they leave it running as it was configured."""
    with Topology() as topology:
        yield topology
