"""The Redis Cluster of deploy/cluster.yml in a Topology, and what an operator can do to it."""

import os
import signal
from contextlib import suppress
from typing import NamedTuple

import redis
from redis.crc import key_slot

from games.store import keys
from server import redis_clients
from tests.support.server import wait_for

COMPOSE_FILE = "docker-compose.yml:deploy/cluster.yml"


class Node(NamedTuple):
    container: str
    port: int
    client: redis.Redis

    @property
    def id(self):
        return self.client.execute_command("CLUSTER", "MYID")

    def role(self):
        with suppress(redis.ConnectionError, redis.TimeoutError):
            return self.client.role()
        return [None]


class Cluster:
    def __init__(self, site):
        self.site = site
        options = {"decode_responses": True, "protocol": 2, "retry": None, "socket_timeout": 5}
        self.nodes = [
            Node(f"{name}-1", port, redis.Redis("127.0.0.1", port, **options))
            for name, port in site.node_ports.items()
        ]
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)

    def client(self):
        """A new one, which knows the cluster as it is now."""
        return redis_clients.connect(self.url)

    def primaries(self):
        return [node for node in self.nodes if node.role()[0] == "master"]

    def replica_of(self, primary):
        [(_, port, _)] = primary.role()[2]
        return next(node for node in self.nodes if node.port == int(port))

    def primary_of(self, shard):
        with self.client() as client:
            port = client.get_node_from_key(keys.clock(shard)).port
        return next(node for node in self.nodes if node.port == port)

    def await_health(self):
        """Until three primaries have a replica each, and all six nodes agree on that."""

        def view_of(node):
            lines = node.client.execute_command("CLUSTER", "NODES").splitlines()
            words = [line.replace("myself,", "").split() for line in lines]
            return frozenset((each[0], each[2], each[3], *each[8:]) for each in words)

        def is_healthy():
            roles = [node.role() for node in self.nodes]
            replicated = sum(role[0] == "master" and len(role[2]) == 1 for role in roles)
            connected = sum(role[0] == "slave" and role[3] == "connected" for role in roles)
            if (replicated, connected) != (3, 3):
                return False
            [view, *others] = {*map(view_of, self.nodes)}
            states = (node.client.execute_command("CLUSTER INFO") for node in self.nodes)
            is_ok = all(state["cluster_state"] == "ok" for state in states)
            return is_ok and not others and not any("fail" in each[1] for each in view)

        wait_for(is_healthy)

    def await_promotion(self, replica):
        wait_for(lambda: replica.role()[0] == "master")

    def signal(self, node, name):
        os.kill(self.site.running[node.container].pid, getattr(signal, name))

    def move_shard(self, shard, target, meanwhile=lambda: None):
        """Move a shard's slot by the steps of `redis-cli --cluster reshard`, in two halves."""
        source, slot = self.primary_of(shard), key_slot(keys.clock(shard).encode())

        def set_slot(node, *state):
            node.client.execute_command("CLUSTER", "SETSLOT", slot, *state)

        def move(most):
            names = source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, most)
            if names:
                source.client.migrate("127.0.0.1", target.port, names, 0, 5000)
            return names

        set_slot(target, "IMPORTING", source.id)
        set_slot(source, "MIGRATING", target.id)
        move(2)
        meanwhile()
        while move(10):
            pass
        for node in target, *(each for each in self.primaries() if each != target):
            set_slot(node, "NODE", target.id)
