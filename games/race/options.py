"""What a race's host chooses."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from games.freecell.rules import Rules
from games.solver.difficulty import Difficulty

MAX_COUNTDOWN_S = 30
MIN_TIME_LIMIT_S = 5
MAX_TIME_LIMIT_S = 7200


@dataclass(frozen=True, slots=True)
class Options:
    """The rules are the default for each seat."""

    rules: Rules = field(default_factory=Rules)
    countdown_s: int = 5
    time_limit_s: int = 1800
    open_boards: bool = False
    rated: bool = False
    # What the server is to draw. None for any.
    difficulty: Difficulty | None = None
    # Either of these makes it a series: of so many deals, or until someone has so many wins.
    rounds: int | None = None
    first_to: int | None = None

    def adjusted(self, **changes: Any) -> Self:
        """With `variant` and `autoplay` given beside the others, as forms and the API have them."""
        rules = {name: changes.pop(name) for name in ("variant", "autoplay") if name in changes}
        if changes.get("rounds") or changes.get("first_to"):
            changes = {"rounds": None, "first_to": None} | changes
        return replace(self, rules=replace(self.rules, **rules), **changes)


@dataclass(frozen=True, slots=True)
class Door:
    """Who may take a seat. It passes from each race to its successor."""

    locked: bool = False
    barred: tuple[str, ...] = ()
    # Those of earlier races, whom a lock does not keep out.
    regulars: tuple[str, ...] = ()
