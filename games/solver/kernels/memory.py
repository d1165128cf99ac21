"""All that a search writes to, allocated once. The system supplies pages as they are touched."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.positions import POSITION

BUCKETS = 1 << 14
FEWEST_SLOTS = 1 << 10
# This is more than searches need on average. One that fills the queue ends as unknown.
STEPS_PER_NODE = 16
# No position has more: 13 lengths of run to 3 targets from 8 columns, and the single cards.
MOST_MOVES = 512
# Steps are numbered in 32 bits.
MOST_NODES = 100_000_000

# A move that waits to be tried from the position `parent`. `later` links the steps of a bucket.
STEP = np.dtype([("parent", "i4"), ("move", "i4"), ("estimate", "i4"), ("later", "i4")])
COUNTERS = np.dtype(
    [(name, "i8") for name in ("nodes", "slots", "steps", "lowest", "highest", "random")]
)


class Memory(NamedTuple):
    # The positions seen, and after them the one being tried.
    positions: NDArray[Any]
    # A hash table of indices into `positions`.
    slots: NDArray[np.int32]
    steps: NDArray[Any]
    # For each priority, its newest step.
    buckets: NDArray[np.int32]
    counters: NDArray[Any]
    # The winning moves, packed.
    line: NDArray[np.int16]


def allocate(max_nodes: int) -> Memory:
    return Memory(
        positions=np.zeros(max_nodes + 1, POSITION),
        slots=np.zeros(max(4 * max_nodes, FEWEST_SLOTS), np.int32),
        steps=np.zeros(STEPS_PER_NODE * max_nodes + 2 * MOST_MOVES, STEP),
        buckets=np.zeros(BUCKETS, np.int32),
        counters=np.zeros(1, COUNTERS),
        line=np.zeros(max_nodes, np.int16),
    )
