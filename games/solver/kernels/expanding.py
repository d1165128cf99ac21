"""Queues every move from a position. docs/solver.md says why the few left out lose nothing."""

from typing import NamedTuple

from games.solver.kernels import frontier
from games.solver.kernels.cards import (
    CARDS,
    EVERY_CARD,
    due_home,
    first,
    has,
    holders,
    next_home,
)
from games.solver.kernels.compiling import kernel
from games.solver.kernels.memory import Memory
from games.solver.kernels.positions import (
    CELL_FLOOR,
    COLUMN_FLOOR,
    COLUMNS,
    HOME,
    PILES,
    Position,
    VariantFlags,
    pack_move,
    play,
    room,
)
from games.solver.kernels.scoring import Weights, change, estimate

# Priorities that differ only in these bits share a bucket, which shortens the scan for the next.
_GRAIN_BITS = 3
_WON = -(1 << 30)


class Strategy(NamedTuple):
    weights: Weights
    # Up to this much is added to each estimate, by a generator that starts from `seed`.
    noise: int = 0
    seed: int = 0


@kernel
def expand(memory: Memory, node: int, variant: VariantFlags, strategy: Strategy) -> None:
    position, weights = memory.positions[node], strategy.weights
    cells, columns = room(position)
    limit = CARDS if variant.any_run else (cells + 1) << columns
    due, wanted = due_home(position.home, variant.by_suit), next_home(position.home)
    # Targets are sets of piles. Empty columns are all alike, and so are free cells.
    empty_column, free_cell = _first_with(position, COLUMN_FLOOR), _first_with(position, CELL_FLOOR)
    free_cards = 0
    for pile in range(COLUMNS):
        free_cards |= 1 << position.tops[pile]
    for source in range(PILES):
        head = position.tops[source]
        if head >= CARDS:
            continue
        targets = has(wanted, head) << HOME | free_cell * (source < COLUMNS)
        for length in range(1, limit + 1):
            under, fitting = position.under[head], holders(head, variant.by_suit)
            if fitting & free_cards:
                targets |= _piles_topped_by(position, fitting & free_cards)
            targets |= empty_column * ((2 * length <= limit) & (under != COLUMN_FLOOR))
            while targets:
                target = first(targets)
                targets ^= 1 << target
                move = pack_move(source, target, length)
                # Only the first position can have cards that are due and already free.
                if target == HOME or has(due, under) or node == 0:
                    guess = _estimate_afresh(memory, position, move, variant, weights)
                else:
                    guess = position.estimate + change(
                        position, move, cells + columns, variant, weights
                    )
                priority = guess + weights.move * position.depth + _noise(memory, strategy.noise)
                frontier.push(memory, priority >> _GRAIN_BITS, node, move, guess)
            if not has(fitting, under):
                break
            head = under


@kernel
def _piles_topped_by(position: Position, cards: int) -> int:
    piles = 0
    for pile in range(PILES):
        piles |= has(cards, position.tops[pile]) << pile
    return piles


@kernel
def _first_with(position: Position, floor: int) -> int:
    """Return a set of the first pile that shows `floor`, if any does."""
    piles = _piles_topped_by(position, 1 << floor)
    return piles & -piles


@kernel
def _estimate_afresh(
    memory: Memory, position: Position, move: int, variant: VariantFlags, weights: Weights
) -> int:
    spare = memory.counters[0].nodes
    memory.positions[spare] = position
    play(memory.positions[spare], move, variant)
    if memory.positions[spare].home == EVERY_CARD:
        return _WON
    return estimate(memory.positions[spare], variant, weights)


@kernel
def _noise(memory: Memory, most: int) -> int:
    counters = memory.counters[0]
    counters.random = counters.random * 6364136223846793005 + 1442695040888963407
    noise: int = (counters.random >> 48 & 0xFFFF) * most >> 16
    return noise
