"""How quick a bot is."""

from enum import StrEnum


class Pace(StrEnum):
    SLOW = "slow"
    STEADY = "steady"
    FAST = "fast"
    EXPERT = "expert"

    @property
    def game_s(self) -> int:
        """How long a game takes, on average."""
        return _GAME_S[self]


_GAME_S = {Pace.SLOW: 360, Pace.STEADY: 180, Pace.FAST: 90, Pace.EXPERT: 45}
