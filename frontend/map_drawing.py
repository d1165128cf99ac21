"""Lays out a map of deals: a small picture of each thousand, and one hundred as cards."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import urlencode

from games.freecell.winnable import known_lost
from leaderboard.deal_map import DealMap

THOUSAND = 1000
HUNDRED = 100
# The dots in a row of a thousand's picture.
ROW = 40


class State(IntEnum):
    UNTOUCHED = 0
    # Before the player's starting point.
    SKIPPED = 1
    IMPOSSIBLE = 2
    TRIED = 3
    WON = 4


_RUNS = re.compile(rb"\x01+|\x03+|\x04+")


class Part(NamedTuple):
    """A thousand or a hundred of the map's deals."""

    first: int
    last: int
    won: int
    is_shown: bool
    address: str
    # By the name of a state: an SVG path that draws its deals as dots.
    paths: dict[str, str]


class Card(NamedTuple):
    number: int
    state: str
    is_next: bool


class MapDrawing:
    def __init__(
        self, found: DealMap, start: int, gap: int | None, at: int | None, path: str
    ) -> None:
        """`at` is a deal of the hundred to show. By default that is the one with the `gap`."""
        self._numbers = numbers = found.numbers
        self._gap = gap
        self._at = next(each for each in (at, gap, numbers[0]) if each and each in numbers)
        query = {"variant": found.variant, "from": numbers[0], "to": numbers[-1]}
        self._address = f"{path}?{urlencode(query)}&at="
        skipped = numbers.index(start) if start in numbers else 0
        self._states = bytearray([State.SKIPPED]) * skipped + bytearray(len(numbers) - skipped)
        impossible = [each for each in known_lost(found.variant) if each in numbers]
        marked = {State.TRIED: found.tried, State.IMPOSSIBLE: impossible, State.WON: found.won}
        for state, deals in marked.items():
            value, first = state.value, numbers.start
            for deal in deals:
                self._states[deal - first] = value

    def thousands(self) -> list[Part]:
        return [self._part(each, self._paths(each)) for each in _cut(self._numbers, THOUSAND)]

    def hundreds(self) -> list[Part]:
        """The hundreds of the thousand that is shown."""
        return [self._part(each, {}) for each in _cut(self._shown(THOUSAND), HUNDRED)]

    def cards(self) -> list[Card]:
        numbers = self._shown(HUNDRED)
        return [
            Card(number, State(state).name.lower(), number == self._gap)
            for number, state in zip(numbers, self._states_of(numbers), strict=True)
        ]

    def _shown(self, size: int) -> range:
        return next(each for each in _cut(self._numbers, size) if self._at in each)

    def _states_of(self, numbers: range) -> bytearray:
        offset = numbers.start - self._numbers.start
        return self._states[offset : offset + len(numbers)]

    def _part(self, numbers: range, paths: dict[str, str]) -> Part:
        won, address = self._states_of(numbers).count(State.WON), f"{self._address}{numbers[0]}"
        return Part(numbers[0], numbers[-1], won, self._at in numbers, address, paths)

    def _paths(self, numbers: range) -> dict[str, str]:
        states, strokes = self._states_of(numbers), {state.value: [""] for state in State}
        for y, offset in enumerate(range(0, len(states), ROW)):
            for run in _RUNS.finditer(states, offset, offset + ROW):
                strokes[run[0][0]].append(f"M{run.start() - offset} {y}h{len(run[0])}")
        return {State(s).name.lower(): "".join(each) for s, each in strokes.items() if each[1:]}


def _cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[offset : offset + size] for offset in range(0, len(numbers), size))
