"""The positions seen so far. Whole keys are compared, so no two are ever mistaken for one."""

from games.solver.kernels.compiling import kernel
from games.solver.kernels.memory import FEWEST_SLOTS, Memory
from games.solver.kernels.positions import KEY_WORDS, Position

_VACANT = -1
_MIXER = 0x2545F4914F6CDD1D


@kernel
def forget_all(memory: Memory) -> None:
    """Empty the table. It starts small, so a short search clears little and stays in the cache."""
    memory.counters[0].nodes = 0
    _rebuild(memory, FEWEST_SLOTS)


@kernel
def add_if_new(memory: Memory) -> bool:
    """Add the position being tried to those seen, and return whether it was new."""
    counters = memory.counters[0]
    slot = _slot_for(memory, memory.positions[counters.nodes])
    if memory.slots[slot] != _VACANT:
        return False
    memory.slots[slot] = counters.nodes
    counters.nodes += 1
    if 2 * counters.nodes > counters.slots:
        _rebuild(memory, 2 * counters.slots)
    return True


@kernel
def _rebuild(memory: Memory, slots: int) -> None:
    memory.counters[0].slots = slots
    for slot in range(slots):
        memory.slots[slot] = _VACANT
    for node in range(memory.counters[0].nodes):
        memory.slots[_slot_for(memory, memory.positions[node])] = node


@kernel
def _slot_for(memory: Memory, position: Position) -> int:
    """Return the slot that has `position`, or else the vacant one where it belongs."""
    mixed = 0
    for word in range(KEY_WORDS):
        mixed = (mixed ^ mixed >> 29 ^ position.key[word]) * _MIXER
    last: int = memory.counters[0].slots - 1
    slot = (mixed ^ mixed >> 32) * _MIXER >> 32 & last
    while memory.slots[slot] != _VACANT:
        other = memory.positions[memory.slots[slot]]
        difference = 0
        for word in range(KEY_WORDS):
            difference |= other.key[word] ^ position.key[word]
        if not difference:
            break
        slot = slot + 1 & last
    return slot
