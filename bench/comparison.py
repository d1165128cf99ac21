"""Rounds on the real server beside rounds on the echo: the figures and the verdict."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median, quantiles

from bench.load import LoadRound


@dataclass
class Comparison:
    echo: list[LoadRound] = field(default_factory=list)
    real: list[LoadRound] = field(default_factory=list)

    @property
    def ratios(self) -> list[float]:
        """Return each round's CPU per move over that of the echo's round just before it.

        A change in the machine's speed then affects both.
        """
        return [
            real.cpu_per_move_s / echo.cpu_per_move_s if echo.cpu_s else math.inf
            for echo, real in zip(self.echo, self.real, strict=True)
        ]

    @property
    def faults(self) -> Counter[str]:
        return sum((each.faults for each in self.echo + self.real), Counter())

    def failures(self, target: float) -> list[str]:
        if self.faults:
            return [f"A socket {fault} ({count}×)." for fault, count in self.faults.items()]
        if (ratio := median(self.ratios)) > target:
            return [f"A move costs {ratio:.2f} × the echo's CPU; the target is {target:g} ×."]
        return []

    def table(self) -> str:
        ratios = self.ratios
        return "\n".join(
            [
                f"{'':8}{'CPU per move':>14}{'moves/s':>10}{'ack p50':>11}{'ack p99':>11}",
                _row("echo", self.echo),
                _row("Fricelle", self.real),
                f"CPU per move is {median(ratios):.2f} × the echo's "
                f"(rounds: {min(ratios):.2f} to {max(ratios):.2f}).",
            ]
        )


def _row(name: str, rounds: Sequence[LoadRound]) -> str:
    cpu_us = median(each.cpu_per_move_s for each in rounds) * 1e6
    rate = median(each.moves / each.wall_s for each in rounds)
    p50_ms, p99_ms = (
        median(quantiles(each.latencies_s, n=100)[percent - 1] for each in rounds) * 1e3
        for percent in (50, 99)
    )
    return f"{name:8}{cpu_us:11,.0f} µs{rate:10,.0f}{p50_ms:8,.0f} ms{p99_ms:8,.0f} ms"
