"""The health checks in docker-compose.yml, each run as Docker would."""

import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from server import heartbeat
from tests.support.server import wait_for


def checked_containers(site):
    # nginx's image has wget, which this machine may lack.
    left_out = {"migrate"} if shutil.which("wget") else {"migrate", "nginx"}
    return [f"{service}-1" for service in site.services.keys() - left_out]


def await_check(site, container, passes):
    """Return what it printed."""
    if container.startswith(("worker", "solver")):
        # Far cheaper than starting the check over and over.
        wait_for(lambda: bool(heartbeat.read(site.memory(container) / "heartbeat")) != passes)

    def as_wanted():
        result = site.check_health(container)
        return (result.returncode == 0) == passes and result

    return wait_for(as_wanted).stderr


def await_checks(site, containers, passes):
    # Side by side, since most wait five seconds for a database that is away.
    with ThreadPoolExecutor(len(containers)) as pool:
        list(pool.map(lambda container: await_check(site, container, passes), containers))


def test_every_check_fails_while_the_stores_are_away_and_passes_afterwards(site):
    containers = checked_containers(site)
    await_checks(site, containers, passes=True)
    site.postgres.stop()
    site.stop("redis-1")
    try:
        await_checks(site, containers, passes=False)
        assert "No answer from" in site.check_health("worker-1").stderr
    finally:
        site.start("postgres-1", "redis-1")
    await_checks(site, containers, passes=True)


def test_a_frozen_worker_is_unhealthy_beside_one_that_runs(site):
    await_check(site, "worker-1", passes=True)
    assert "There is no heartbeat" in site.check_health("worker-2").stderr
    site.start("worker-2")
    try:
        await_check(site, "worker-2", passes=True)
        os.kill(site.running["worker-2"].pid, signal.SIGSTOP)
        long_ago = time.time() - heartbeat.STALE_AFTER_S
        os.utime(site.memory("worker-2") / "heartbeat", (long_ago, long_ago))
        assert "The last heartbeat was" in await_check(site, "worker-2", passes=False)
        assert site.check_health("worker-1").returncode == 0
    finally:
        site.kill("worker-2")
