"""Which of a primary's replicas an ack waits for, going by the primary's replies to ROLE."""

import logging
import time
from collections.abc import Sequence

from games import metrics

logger = logging.getLogger(__name__)

# A replica that confirms nothing for this long is no longer waited for. Redis drops it only after
# its `repl-timeout`, which is a minute by default. A healthy one reports once a second.
SILENT_AFTER_S = 2
# In a cluster it may be the primary that is cut off. That refuses writes after its
# `cluster-node-timeout`, which is 15 s by default, and must not be believed until then.
SILENT_IN_CLUSTER_AFTER_S = 20
# How often a single Redis that has never had a replica is asked whether it has one now.
COUNT_EVERY_S = 1


class Replicas:
    """The replicas of one primary that are connected and not silent."""

    def __init__(self, primary_name: str, *, in_cluster: bool) -> None:
        self.are_expected = in_cluster
        # How far each has confirmed the primary's stream of writes.
        self.offsets: list[int] = []
        self._primary_name = primary_name
        self._silent_after_s = SILENT_IN_CLUSTER_AFTER_S if in_cluster else SILENT_AFTER_S
        # Since when a replica has been behind, by its host, its port and the offset that it is at.
        self._behind_since: dict[tuple[str, ...], float] = {}
        self._counted_at: float | None = None

    def need_counting(self) -> bool:
        if self.are_expected or self._counted_at is None:
            return True
        return time.monotonic() >= self._counted_at + COUNT_EVERY_S

    def count(self, primary_offset: int, connected: Sequence[Sequence[str]]) -> None:
        """Note the connected replicas, each of which ROLE gives as a host, a port and an offset."""
        now, states = time.monotonic(), [tuple(each) for each in connected]
        self._behind_since = {
            state: self._behind_since.get(state, now)
            for state in states
            if int(state[2]) < primary_offset
        }
        before = None if self._counted_at is None else len(self.offsets)
        self.offsets = [
            int(state[2])
            for state in states
            if now - self._behind_since.get(state, now) < self._silent_after_s
        ]
        self._counted_at = now
        self.are_expected |= bool(states)
        if self.are_expected and len(self.offsets) != before:
            self._report(had_none=before == 0)

    def _report(self, *, had_none: bool) -> None:
        name = self._primary_name
        metrics.REPLICAS.labels(name).set(len(self.offsets))
        if not self.offsets:
            logger.warning("Redis at %s has no replica that answers. Moves have one copy.", name)
        elif had_none:
            logger.warning("Redis at %s has a replica, which acks now wait for.", name)
