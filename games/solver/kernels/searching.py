"""One loop for both searches: best first, to settle a position, and a beam, to find short lines."""

from games.solver.kernels import frontier, seen
from games.solver.kernels.cards import EVERY_CARD
from games.solver.kernels.compiling import entry_point, kernel
from games.solver.kernels.expanding import Strategy, expand
from games.solver.kernels.memory import MOST_MOVES, STEPS_PER_NODE, Memory
from games.solver.kernels.positions import (
    COLUMN_FLOOR,
    HOME,
    VariantFlags,
    lay_out,
    pack_move,
    play,
    unpack_move,
)

# `search` returns one of these in place of a line's length when it finds no win.
EXHAUSTED = -1
GAVE_UP = -2

BEST_FIRST = 0


@entry_point
def search(
    memory: Memory, piles: bytes, variant: VariantFlags, strategy: Strategy, budget: int, width: int
) -> tuple[int, int]:
    """Search for a win, and return the length of `memory.line` and how many positions were seen.

    Each round expands the positions that the last one found. BEST_FIRST then takes the one best
    new position of all that are queued. A beam takes the best `width`, and drops the rest.
    """
    counters = memory.counters[0]
    counters.random = strategy.seed
    frontier.clear(memory)
    seen.forget_all(memory)
    lay_out(memory.positions[0], piles)
    seen.add_if_new(memory)
    expanded = 0
    while expanded < counters.nodes:
        while expanded < counters.nodes:
            if counters.steps > STEPS_PER_NODE * budget + MOST_MOVES:
                return GAVE_UP, counters.nodes
            expand(memory, expanded, variant, strategy)
            expanded += 1
        while counters.nodes < expanded + max(width, 1):
            step = frontier.pop(memory)
            if step == frontier.NO_STEP:
                break
            _take(memory, step, variant)
            if memory.positions[counters.nodes].home == EVERY_CARD:
                return _trace(memory), counters.nodes
            if counters.nodes == budget:
                return GAVE_UP, counters.nodes
            seen.add_if_new(memory)
        if width != BEST_FIRST:
            frontier.clear(memory)
    return EXHAUSTED if width == BEST_FIRST else GAVE_UP, counters.nodes


@kernel
def _take(memory: Memory, index: int, variant: VariantFlags) -> None:
    """Build the position that a step leads to. This waits until now as most are never taken."""
    step, node = memory.steps[index], memory.counters[0].nodes
    memory.positions[node] = memory.positions[step.parent]
    position = memory.positions[node]
    position.parent, position.move, position.estimate = step.parent, step.move, step.estimate
    position.depth += 1
    play(position, step.move, variant)


@kernel
def _trace(memory: Memory) -> int:
    """Write the line to the position being tried, with lengths only where notation has them."""
    position = memory.positions[memory.counters[0].nodes]
    moves: int = position.depth
    for index in range(moves - 1, -1, -1):
        source, target, length = unpack_move(position.move)
        position = memory.positions[position.parent]
        is_stated = length > 1 and target != HOME and position.tops[target] == COLUMN_FLOOR
        memory.line[index] = pack_move(source, target, length if is_stated else 0)
    return moves
