"""How times and histories are spelled in SQL.

What is stored must open in every later release: raise HISTORY_FORMAT on a change, and keep
reading the older ones.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from games.freecell.play import Action
from games.live.attempt import Entry

HISTORY_FORMAT = 1

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_datetime(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND


def to_milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def write_history(history: Iterable[Entry]) -> dict[str, Any]:
    actions = [[at_ms, str(action)] for at_ms, action in history]
    return {"format": HISTORY_FORMAT, "actions": actions}


def read_history(stored: dict[str, Any]) -> list[Entry]:
    if (found := stored["format"]) != HISTORY_FORMAT:
        raise ValueError(f"History format {found} is newer than this release. Upgrade it.")
    return [Entry(at_ms, Action.parse(action)) for at_ms, action in stored["actions"]]
