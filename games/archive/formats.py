"""How a game's history is spelled in SQL.

What is stored must open in every later release: raise HISTORY_FORMAT on a change, and keep
reading the older ones.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct, field

from games.freecell.play import Action
from games.race.history import Entry

HISTORY_FORMAT = 1


class _StoredHistory(Struct):
    format: int = field(name="format")
    # Milliseconds since the start, and the action.
    actions: list[tuple[int, str]] = field(name="actions")


def write_history(history: Iterable[Entry]) -> Any:
    actions = [(at_ms, str(action)) for at_ms, action in history]
    return msgspec.to_builtins(_StoredHistory(HISTORY_FORMAT, actions))


def read_history(stored: dict[str, Any]) -> list[Entry]:
    if (found := stored["format"]) != HISTORY_FORMAT:
        raise ValueError(f"History format {found} is newer than this release. Upgrade it.")
    actions = msgspec.convert(stored, _StoredHistory).actions
    return [Entry(at_ms, Action.parse(action)) for at_ms, action in actions]
