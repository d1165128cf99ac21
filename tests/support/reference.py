"""Deals, positions and solutions with known answers."""

import json
from pathlib import Path


def _read(name):
    path = Path(__file__).parent.parent / "reference" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


DEALS = _read("deals")
POSITIONS = _read("positions")
SOLUTIONS = _read("solutions")


def solution(deal=1, variant="freecell", autoplay=True):
    """A winning line, as a list of moves."""
    found = next(row for row in SOLUTIONS if (row["deal"], row["variant"]) == (deal, variant))
    return found["with_autoplay" if autoplay else "without_autoplay"]
