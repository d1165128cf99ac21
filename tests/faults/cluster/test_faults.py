"""Twenty races, a quick match and a tournament are played on six nodes while the parts break.

With --long-faults, 200 random faults follow; -s shows the pauses that players saw.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

from games.store import keys
from tests.support.engine import entries_in
from tests.support.field import Field
from tests.support.matching import await_match
from tests.support.programs import Program
from tests.support.server import wait_for
from tests.support.topology_records import boards, histories, query

RACES = 20
LONG_ROUNDS, FAULTS_A_ROUND = 10, 20


def kill_a_primary(cluster, field, random):
    primary = cluster.primary_of(keys.shard_of(random.choice(field.codes)))
    replica = cluster.replica_of(primary)
    cluster.site.kill(primary.container)
    cluster.await_promotion(replica)
    field.await_moves()
    cluster.site.start(primary.container)


def freeze_a_primary(cluster, field, random):
    """As when its machine is cut off: no connection closes, and it comes back as a primary."""
    primary = cluster.primary_of(keys.shard_of(random.choice(field.codes)))
    replica = cluster.replica_of(primary)
    with _frozen(cluster, primary):
        cluster.await_promotion(replica)
        field.await_moves()


def kill_a_replica(cluster, field, random):
    replica = cluster.replica_of(random.choice(cluster.primaries()))
    _kill_and_start(cluster, field, replica.container)


def freeze_a_replica(cluster, field, random):
    primary = random.choice(cluster.primaries())
    with _frozen(cluster, cluster.replica_of(primary)):
        wait_for(lambda: not primary.role()[2])
        field.await_moves()


def freeze_a_machine(cluster, field, random):
    """Of three machines, each has a primary and the replica of another."""
    primary, other = random.sample(cluster.primaries(), 2)
    successor = cluster.replica_of(primary)
    with _frozen(cluster, primary, cluster.replica_of(other)):
        cluster.await_promotion(successor)
        field.await_moves()


def hand_over_to_a_replica(cluster, field, random):
    replica = cluster.replica_of(random.choice(cluster.primaries()))
    replica.client.execute_command("CLUSTER", "FAILOVER")
    cluster.await_promotion(replica)


def reshard(cluster, field, random):
    shard = keys.shard_of(random.choice(field.codes))
    source = cluster.primary_of(shard)
    target = random.choice([node for node in cluster.primaries() if node != source])
    others = [racer for racer in field.racers if keys.shard_of(racer.code) != shard]
    cluster.move_shard(shard, target, meanwhile=lambda: field.await_moves(others))


def lose_the_scripts(cluster, field, random):
    random.choice(cluster.primaries()).client.script_flush()


def kill_a_worker(cluster, field, random):
    _kill_and_start(cluster, field, random.choice(["worker-1", "worker-2"]))


def kill_another_part(cluster, field, random):
    parts = [*cluster.site.containers("web"), "solver-1"]
    _kill_and_start(cluster, field, random.choice(parts))


def stop_postgresql(cluster, field, random):
    cluster.site.postgres.stop()
    field.await_moves()
    cluster.site.start("postgres-1")


@contextmanager
def _frozen(cluster, *nodes):
    for node in nodes:
        cluster.signal(node, "SIGSTOP")
    try:
        yield
    finally:
        for node in nodes:
            cluster.signal(node, "SIGCONT")


def _kill_and_start(cluster, field, container):
    cluster.site.kill(container)
    field.await_moves()
    cluster.site.start(container)


FAULTS = (
    *(kill_a_primary, freeze_a_primary, kill_a_replica, freeze_a_replica, freeze_a_machine),
    *(hand_over_to_a_replica, reshard),
    *(lose_the_scripts, kill_a_worker, kill_another_part, stop_postgresql),
)


def matched_pair(site):
    pair = Program(site), Program(site)
    with ThreadPoolExecutor() as pool:
        [code] = set(pool.map(await_match, pair))
    return [(player, code) for player in pair]


def busy_field(site, seed):
    """The field, and the tournament that some of it plays in."""
    with ThreadPoolExecutor(4) as pool:
        matching = pool.submit(matched_pair, site)
        players = [*pool.map(Program, [site] * (2 * RACES + 2))]
        cup = players[0].call(
            "POST", "/tournaments", {"name": "Cup", "deals": 1, "duration_s": 900}
        )
        path = f"/tournaments/{cup.body['id']}"
        others = [(p, p.call("POST", f"{path}/deals/1/attempt").body["code"]) for p in players[:2]]
        field = Field(players[2:], seed)
        others += matching.result()
    for player, code in others:
        wait_for(lambda p=player, c=code: p.race(c)["status"] == "racing")
        field.add(player, code)
    return field, path


def play_through(cluster, faults, seed):
    """Return the longest pause that a player saw, once nothing has been found lost."""
    site, random = cluster.site, Random(seed)
    field, cup = busy_field(site, seed)
    hares = [*field.hares]
    with field.playing():
        for left, fault in zip(range(len(faults), 0, -1), faults, strict=True):
            # Some games end in the middle of each fault.
            field.release([hares.pop() for _ in range(len(hares) // left)])
            fault(cluster, field, random)
            cluster.await_health()
            field.await_moves()
        field.finish(field.racers)
        # Each has heard that their race has finished, so every subscription has been mended.
        field.until(lambda: all(racer.has_seen_the_finish for racer in field.racers))

    unfinished = "SELECT 1 FROM games_race WHERE code = ANY(%s) AND finished_at IS NULL"
    wait_for(lambda: not query(site, unfinished, field.codes))
    with cluster.client() as client:
        wait_for(lambda: not entries_in(client, keys.endings))
        assert entries_in(client, keys.endings_set_aside) == []
    assert sum(racer.forgotten for racer in field.racers) == 0
    assert histories(site, field.codes) == {racer.game: racer.log for racer in field.racers}
    standings = field.racers[0].player.call("GET", f"{cup}/standings").body["results"]
    assert [row["played"] for row in standings] == [1, 1]
    # The tallies among them would show a game that was counted twice.
    live = boards(site)
    assert site.run("worker-1", "fricelle", "manage", "rebuild_leaderboards").returncode == 0
    assert boards(site) == live

    pause_s = max(racer.longest_pause_s for racer in field.racers)
    print(f"\n{sum(len(r.log) for r in field.racers)} actions, longest pause {pause_s:.1f} s")
    return pause_s


def test_a_primary_is_killed_a_shard_is_moved_and_a_worker_is_killed(cluster, pytestconfig):
    def kill_a_worker_for_good(cluster, field, random):
        cluster.site.kill("worker-2")

    faults = kill_a_primary, reshard, kill_a_worker_for_good
    play_through(cluster, faults, pytestconfig.getoption("fault_seed"))
    logs = "".join(map(cluster.site.output, cluster.site.containers("web")))
    assert "has no replica" in logs
    assert "Traceback" not in logs


@pytest.mark.timeout(3600)
def test_two_hundred_random_faults(cluster, pytestconfig):
    if not pytestconfig.getoption("long_faults"):
        pytest.skip("It takes a quarter of an hour. Run it with --long-faults.")
    cluster.site.start("worker-2")
    first, counts, pauses = pytestconfig.getoption("fault_seed"), Counter(), []
    for seed in range(first, first + LONG_ROUNDS):
        faults = Random(seed).choices(FAULTS, k=FAULTS_A_ROUND)
        pauses.append(play_through(cluster, faults, seed))
        counts.update(fault.__name__ for fault in faults)
    print(f"\n{counts.total()} faults, longest pause {max(pauses):.1f} s: {dict(counts)}")
