"""One piece of work on the small site beside the same on the large: the figures and the verdict."""

from collections.abc import Sequence
from statistics import median, quantiles
from typing import NamedTuple

MOST_GROWTH = 3
_TIMES = "small p95", "large p50", "large p95", "CPU p50"
HEADING = f"{'':42}{''.join(f'{name:>10}' for name in _TIMES)}{'growth':>8}{'queries':>9}"


class Sample(NamedTuple):
    ms: float
    # Of the Python process alone. Other work on the machine disturbs it less.
    cpu_ms: float
    queries: int


class Figures(NamedTuple):
    name: str
    small: Sequence[Sample]
    large: Sequence[Sample]

    @property
    def growth(self) -> float:
        return p95(self.large) / p95(self.small)

    def failures(self, target_ms: float) -> list[str]:
        found = []
        if (ms := p95(self.large)) > target_ms:
            found.append(f"{ms:.1f} ms at the 95th percentile; the target is {target_ms:g} ms")
        if self.growth > MOST_GROWTH:
            found.append(f"{self.growth:.2f} × its time with a tenth of the data")
        if (large := _queries(self.large)) > (small := _queries(self.small)):
            found.append(f"{large} queries, but {small} with a tenth of the data")
        return [f"{self.name}: {failure}." for failure in found]

    def line(self) -> str:
        usual, cpu = (
            median(each.ms for each in self.large),
            median(each.cpu_ms for each in self.large),
        )
        times = p95(self.small), usual, p95(self.large), cpu
        columns = "".join(f"{ms:7.1f} ms" for ms in times)
        return f"{self.name:42}{columns}{self.growth:6.2f} ×{_queries(self.large):9}"


def p95(samples: Sequence[Sample]) -> float:
    return quantiles((each.ms for each in samples), n=20, method="inclusive")[-1]


def _queries(samples: Sequence[Sample]) -> int:
    return max(each.queries for each in samples)
