"""Moving onto a cluster, backing it up, and the parts that the faults do not reach."""

import shutil
import subprocess
import time

import pytest

from games.store import clock, keys
from tests.support.cluster import COMPOSE_FILE, Cluster
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.topology import Topology
from tests.support.topology_records import histories

pytestmark = pytest.mark.slow
LINE = solution()


def half_played_races(site, count):
    races = []
    for player in [Program(site) for _ in range(count)]:
        races.append((player, started_race(player)))
        with player.connect(races[-1][1]) as socket:
            socket.play(LINE[:30])
    return races


def assert_they_can_be_won(site, races):
    for player, code in races:
        wait_for(lambda p=player, c=code: p.call("GET", f"/races/{c}").status == 200)
        with player.connect(code) as socket:
            socket.play(LINE[30:])
    codes = [code for _, code in races]
    wait_for(lambda: [*histories(site, codes).values()] == [LINE] * len(races))


def test_a_site_moves_onto_a_cluster_and_both_its_backups_can_be_restored():
    with Topology() as site:
        races = half_played_races(site, 12)
        site.run_script("backup", site.directory / "single")

        site.stop("worker-1", "solver-1", *site.containers("web"))
        site.configure(COMPOSE_FILE=COMPOSE_FILE)
        site.up()
        cluster = Cluster(site)
        cluster.await_health()
        assert len({cluster.primary_of(keys.shard_of(code)) for _, code in races}) > 1
        site.run_script("backup", site.directory / "cluster")
        assert_they_can_be_won(site, races)

        kept = (site.directory / "cluster/redis-3.rdb").rename(site.directory / "kept")
        refusal = site.run_script("restore", site.directory / "cluster", exit_code=1)
        assert "lacks redis-3.rdb" in refusal
        kept.rename(site.directory / "cluster/redis-3.rdb")
        for backup in "cluster", "single":
            site.run_script("restore", site.directory / backup)
            assert histories(site, [code for _, code in races]) == {}
            assert_they_can_be_won(site, races)

        # The single Redis still has a backup's races, which no later start may bring back.
        with cluster.client() as client:
            client.delete(keys.converted())
        assert "Nothing was copied" in site.run("migrate-1").stdout
        own_url = site.run(
            "worker-1", "sh", "-c", 'fricelle manage copy_redis --replace "$REDIS_URL"'
        )
        assert "itself" in own_url.stderr
        node = f"REDIS_URL=redis://node1:6379 fricelle serve --port 0 --data {site.volume('other')}"
        assert "redis+cluster://" in site.run("worker-1", "sh", "-c", node).stderr


def test_the_solver_the_pool_bots_series_and_reactions_work(cluster):
    ann, bo = Program(cluster.site), Program(cluster.site)
    with cluster.client() as client:
        wait_for(lambda: any(client.scan_iter("*:pool:freecell:*")))
    code = ann.create_race(deal=1, countdown_s=0, rounds=2)["code"]
    bo.join(code)
    assert ann.call("POST", f"/races/{code}/bots", {"pace": "expert"}).status == 200
    with ann.connect(code) as first, bo.connect(code) as second:
        ann.start(code)
        first.send(type="react", reaction="hello")
        second.expect("reactions")
        first.play(LINE)
        second.play(["1a", "resign"])
        game = second.seat(bo)["game"]
    wait_for(lambda: ann.race(code)["next"])
    wait_for(lambda: bo.call("GET", f"/games/{game}/review").status == 200)
    assert ann.call("POST", "/games", {"key": "one", "deal": 1, "actions": LINE}).status == 201


def clock_that_is_behind(directory):
    """Variables that set a program's clock back by 20 s. Redis does not start under libfaketime."""
    if not shutil.which("cc"):
        pytest.skip("No C compiler is installed.")
    source = """
        #include <time.h>
        struct moment { long seconds, microseconds; };
        int gettimeofday(struct moment *now, void *zone) {
            struct timespec real;
            clock_gettime(CLOCK_REALTIME, &real);
            *now = (struct moment){real.tv_sec - 20, real.tv_nsec / 1000};
            return 0;
        }
        time_t time(time_t *out) {
            struct moment now;
            gettimeofday(&now, 0);
            return out ? *out = now.seconds : now.seconds;
        }"""
    command = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", directory / "behind.so"]
    subprocess.run(command, input=source, text=True, check=True)
    return {"LD_PRELOAD": str(directory / "behind.so")}


def test_times_stay_true_on_a_node_whose_clock_is_behind(cluster, tmp_path):
    behind = clock_that_is_behind(tmp_path)
    site, ann = cluster.site, Program(cluster.site)
    code = started_race(ann)
    replica = cluster.replica_of(cluster.primary_of(keys.shard_of(code)))
    site.kill(replica.container)
    site.environments[replica.container] = behind
    site.start(replica.container)
    cluster.await_health()
    assert time.time() - replica.client.time()[0] > 15

    with ann.connect(code) as socket:
        socket.play(LINE[:30])
        replica.client.execute_command("CLUSTER", "FAILOVER")
        cluster.await_promotion(replica)
        socket.play(LINE[30:])
        game = socket.seat(ann)["game"]
    times = [action["at_ms"] for action in ann.call("GET", f"/games/{game}").body["history"]]
    assert (times, len(times)) == (sorted(times), len(LINE))

    # A game that starts as it is made has its clock at zero, on whichever node it lands.
    cluster.await_health()
    primaries = set()
    while len(primaries) < 3:
        began = time.monotonic()
        code = ann.call("POST", "/solo", {"deal": 1}).body["code"]
        race = ann.race(code)
        assert race["starts_in_ms"] < 100
        assert race["elapsed_ms"] <= (time.monotonic() - began) * 1000 + 100
        primaries.add(cluster.primary_of(keys.shard_of(code)).port)


def test_the_time_is_told_while_any_one_primary_is_down(cluster, settings):
    settings.REDIS_URL = cluster.url
    for primary in cluster.primaries():
        clock.now()
        cluster.site.kill(primary.container)
        assert abs(clock.now() / 1000 - time.time()) < 60
        cluster.site.start(primary.container)
        cluster.await_health()
