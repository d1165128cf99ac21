"""What docker-compose.yml describes with deploy/cluster.yml, run without Docker."""

import pytest

from tests.support.cluster import COMPOSE_FILE, Cluster
from tests.support.topology import Topology


@pytest.fixture(scope="package")
def cluster():
    """Tests may break it, as long as they leave it healthy."""
    with Topology(start=False) as site:
        site.configure(COMPOSE_FILE=COMPOSE_FILE)
        site.up()
        site.start("worker-2")
        cluster = Cluster(site)
        cluster.await_health()
        yield cluster
