"""Queues every move from a position. docs/solver.md says why the few left out lose nothing."""

from typing import NamedTuple

from games.solver.kernels import frontier
from games.solver.kernels.cards import CARDS, EVERY_CARD, due_home, first, has, holders, next_home
from games.solver.kernels.compiling import kernel
from games.solver.kernels.memory import Memory
from games.solver.kernels.positions import (
    CELL_FLOOR,
    COLUMN_FLOOR,
    COLUMNS,
    HOME,
    PILES,
    Position,
    Variant,
    pack_move,
    play,
    room,
)
from games.solver.kernels.scoring import Weights, card_cost, estimate, room_cost

# Estimates this close share a bucket, which keeps the scan for the next one short.
_GRAIN = 4


class Strategy(NamedTuple):
    weights: Weights
    # Up to this much is added to each estimate, by a generator that starts from `seed`.
    noise: int = 0
    seed: int = 0


@kernel
def expand(memory: Memory, node: int, variant: Variant, strategy: Strategy) -> None:
    position, weights = memory.positions[node], strategy.weights
    cells, columns = room(position)
    due = due_home(position.home, variant.by_suit)
    for source in range(PILES):
        card = position.tops[source]
        if card >= CARDS:
            continue
        length = 1
        while True:
            under = position.under[card]
            targets = _targets(position, source, card, length, cells, columns, variant)
            while targets:
                target = first(targets)
                targets &= targets - 1
                move = pack_move(source, target, length)
                # Only the first position can have cards that are due and already free.
                if target == HOME or has(due, under) or node == 0:
                    guess = _estimate_afresh(memory, position, move, variant, weights)
                else:
                    guess = position.estimate + _change(
                        position, source, target, length, cells + columns, variant, weights
                    )
                priority = guess + weights.move * position.depth + _noise(memory, strategy.noise)
                frontier.push(memory, priority // _GRAIN, node, move, guess)
            if not has(holders(card, variant.by_suit), under):
                break
            card = under
            length += 1


@kernel
def _targets(
    position: Position,
    source: int,
    head: int,
    length: int,
    cells: int,
    columns: int,
    variant: Variant,
) -> int:
    """The piles that the run from `head` may go to, a bit for each."""
    limit = CARDS if variant.any_run else (cells + 1) << columns
    if length > limit:
        return 0
    fitting = holders(head, variant.by_suit)
    targets = empty_columns = free_cells = 0
    for pile in range(COLUMNS):
        targets |= has(fitting, position.tops[pile]) << pile
        empty_columns |= (position.tops[pile] == COLUMN_FLOOR) << pile
    for pile in range(COLUMNS, PILES):
        free_cells |= (position.tops[pile] == CELL_FLOOR) << pile
    # Empty columns are all alike, and so are free cells: `x & -x` is the first of them.
    if 2 * length <= limit and position.under[head] != COLUMN_FLOOR:
        targets |= empty_columns & -empty_columns
    if length == 1:
        targets |= has(next_home(position.home), head) << HOME
        if source < COLUMNS:
            targets |= free_cells & -free_cells
    return targets


@kernel
def _estimate_afresh(
    memory: Memory, position: Position, move: int, variant: Variant, weights: Weights
) -> int:
    spare = memory.counters[0].nodes
    memory.positions[spare] = position
    play(memory.positions[spare], move, variant)
    if memory.positions[spare].home == EVERY_CARD:
        return -(1 << 30)
    return estimate(memory.positions[spare], variant, weights)


@kernel
def _change(
    position: Position,
    source: int,
    target: int,
    length: int,
    spaces: int,
    variant: Variant,
    weights: Weights,
) -> int:
    """What a move does to the estimate, if no card goes home: only the run's own costs change."""
    home, card = position.home, position.tops[source]
    old = position.columns[source] if source < COLUMNS else 0
    new = position.columns[target] if target < COLUMNS else 0
    change = 0
    for _ in range(length - 1):
        old &= ~(1 << card)
        card = position.under[card]
    old &= ~(1 << card)
    under, onto = position.under[card], position.tops[target]
    change += card_cost(card, onto, new, home, variant, weights)
    change -= card_cost(card, under, old, home, variant, weights)
    card = position.tops[source]
    for _ in range(length - 1):
        change += card_cost(card, position.under[card], new, home, variant, weights)
        change -= card_cost(card, position.under[card], old, home, variant, weights)
        card = position.under[card]
    after = spaces + (under == COLUMN_FLOOR) + (under == CELL_FLOOR) - (onto >= CARDS)
    return change + room_cost(after, weights) - room_cost(spaces, weights)


@kernel
def _noise(memory: Memory, most: int) -> int:
    counters = memory.counters[0]
    counters.random = counters.random * 6364136223846793005 + 1442695040888963407
    noise: int = (counters.random >> 48 & 0xFFFF) * most >> 16
    return noise
