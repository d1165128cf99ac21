"""How histories are spelled in SQL.

What is stored must open in every later release: raise HISTORY_FORMAT on a change, and keep
reading the older ones.
"""

from collections.abc import Iterable
from typing import Any

from games.freecell.play import Action
from games.race.history import Entry

HISTORY_FORMAT = 1


def write_history(history: Iterable[Entry]) -> dict[str, Any]:
    actions = [[at_ms, str(action)] for at_ms, action in history]
    return {"format": HISTORY_FORMAT, "actions": actions}


def read_history(stored: dict[str, Any]) -> list[Entry]:
    if (found := stored["format"]) != HISTORY_FORMAT:
        raise ValueError(f"History format {found} is newer than this release. Upgrade it.")
    return [Entry(at_ms, Action.parse(action)) for at_ms, action in stored["actions"]]
