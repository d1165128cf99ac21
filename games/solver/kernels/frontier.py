"""The moves yet to be tried: a bucket queue, lowest priority first and newest among equals."""

from games.solver.kernels.compiling import kernel
from games.solver.kernels.memory import BUCKETS, Memory

# Steps count from 1, so that fresh memory is an empty queue.
NO_STEP = 0


@kernel
def clear(memory: Memory) -> None:
    counters = memory.counters[0]
    for bucket in range(counters.lowest, counters.highest + 1):
        memory.buckets[bucket] = NO_STEP
    counters.steps, counters.lowest, counters.highest = 0, BUCKETS, 0


@kernel
def push(memory: Memory, priority: int, parent: int, move: int, estimate: int) -> None:
    counters = memory.counters[0]
    bucket = min(max(priority, 0), BUCKETS - 1)
    counters.steps += 1
    step = memory.steps[counters.steps]
    step.parent, step.move, step.estimate = parent, move, estimate
    step.later = memory.buckets[bucket]
    memory.buckets[bucket] = counters.steps
    counters.lowest = min(counters.lowest, bucket)
    counters.highest = max(counters.highest, bucket)


@kernel
def pop(memory: Memory) -> int:
    counters = memory.counters[0]
    for bucket in range(counters.lowest, counters.highest + 1):
        step: int = memory.buckets[bucket]
        if step != NO_STEP:
            memory.buckets[bucket] = memory.steps[step].later
            counters.lowest = bucket
            return step
    return NO_STEP
