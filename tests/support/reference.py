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


# A number whose digits turn up nowhere by chance, and a line that wins it with autoplay.
LONG_DEAL = 7_654_321_098
LONG_DEALS_LINE = str.split(
    "4a 54 32 3b 3c 3d 83 73 13 83 52 64 56 d6 16 5d 5h 85 84 4h 4h 78 b7 57 28 75v2 15 18 12 1b "
    "48 41 a4 1a 43 b4 63 71v2 7b 8h 6h 65 46v2 51 37 6h 8h 1h 1h a3 83 2a 2b 24"
)
