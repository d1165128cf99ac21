"""The table benchmark's figures, and its verdict."""

from collections.abc import Iterator, Sequence
from statistics import median, quantiles

from bench.gameplay import Recording
from bench.latency import LATENCY_MS
from bench.visits import Visit

TWO_FRAMES_MS = 2000 / 60
MOST_BYTES = 80_000
SLOWEST_MOVES_PER_S = 2

_INPUTS = {"pointerdown": "press", "pointermove": "drag", "pointerup": "drop"}


def visit_table(visits: Sequence[Visit]) -> str:
    head = f"{'':16}{'requests':>9}{'bodies':>10}{'headers':>10}{'shift':>8}{'cards':>9}{'load':>6}"
    rows = (
        f"{v.name:16}{v.requests:9}{v.body_bytes / 1000:7.1f} KB{v.header_bytes / 1000:7.1f} KB"
        f"{v.shift:8.4f}{f'{v.playable_ms:.0f} ms' if v.playable_ms else '':>9}"
        f"{v.load_average:6.1f}"
        for v in visits
    )
    return "\n".join([head, *rows])


def game_table(game: Recording, baseline: Recording) -> str:
    ours, theirs = _figures(game), _figures(baseline)
    return "\n".join(
        [
            f"{'':32}{'Fricelle':>10}{'baseline':>10}",
            *(f"{name:32}{ours[name]:10.1f}{theirs[name]:10.1f}" for name in ours),
            f"{len(game.strokes)} moves; acks took {min(game.acks_ms):.0f} ms or more.",
        ]
    )


def weight_misses(visits: Sequence[Visit]) -> Iterator[str]:
    for visit in visits:
        if visit.body_bytes > MOST_BYTES:
            yield f"{visit.name} weighs {visit.body_bytes:,} bytes; the target is {MOST_BYTES:,}."


def shift_misses(visits: Sequence[Visit]) -> Iterator[str]:
    for visit in visits:
        if visit.shift:
            yield f"{visit.name} shifts its layout by {visit.shift:.2g}: {visit.shifted}."


def game_misses(game: Recording) -> Iterator[str]:
    if min(game.acks_ms) < LATENCY_MS:
        yield f"An ack took {min(game.acks_ms):.0f} ms, so the socket was not delayed."
    if game.moves_per_s < SLOWEST_MOVES_PER_S:
        yield f"Only {game.moves_per_s:.1f} moves a second were played."
    for kind, name in _INPUTS.items():
        if (slow_ms := _p95(game.painted_ms[kind])) > TWO_FRAMES_MS:
            yield f"A {name} is painted in {slow_ms:.1f} ms (p95); two frames are 33.3 ms."
    if long_ms := game.long_tasks_ms:
        yield f"{len(long_ms)} long task(s), of up to {max(long_ms):.0f} ms."


def _figures(recording: Recording) -> dict[str, float]:
    painted = recording.painted_ms
    return {
        **{f"{name} to paint, p95 ms": _p95(painted[kind]) for kind, name in _INPUTS.items()},
        "drop to paint, median ms": median(painted["pointerup"]),
        "drop to screen, p95 ms": _p95(recording.presented_ms),
        "long tasks": len(recording.long_tasks_ms),
        "longest of them, ms": max(recording.long_tasks_ms, default=0),
        "main thread per move, CPU ms": recording.cpu_ms / len(recording.strokes),
        "moves a second": recording.moves_per_s,
        "load average": recording.load_average,
    }


def _p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
