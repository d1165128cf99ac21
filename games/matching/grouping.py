"""Who races whom, and when. Pure."""

from collections.abc import Mapping
from math import ceil

MOST_IN_A_RACE = 8
# People who come together press within a few seconds of each other.
LULL_MS = 3000
LONGEST_GATHERING_MS = 8000


def due_groups(waited_ms: Mapping[str, int]) -> list[list[str]]:
    """The races to make now, from how long each player has waited. Sizes differ by one at most."""
    players = sorted(waited_ms, key=waited_ms.__getitem__, reverse=True)
    if len(players) < 2:
        return []
    if waited_ms[players[-1]] < LULL_MS:
        if waited_ms[players[1]] < LONGEST_GATHERING_MS:
            return []
        if len(players) > MOST_IN_A_RACE:
            # A crowd is still arriving. Two stay behind, so that its last is not left alone.
            players = players[:-2]
    races = ceil(len(players) / MOST_IN_A_RACE)
    return [players[first::races] for first in range(races)]
