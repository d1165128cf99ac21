"""One player's part in a race, as immutable values."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.bots.paces import Pace
from games.freecell.board import CELL_COUNT, Board
from games.freecell.rules import Rules
from games.series.rounds import Person

FEWEST_CELLS = 2
MAX_DELAY_S = 600


class GameStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"

    @property
    def has_ended(self) -> bool:
        return self not in (GameStatus.WAITING, GameStatus.PLAYING)


class Handicap(NamedTuple):
    cells: int = CELL_COUNT
    delay_ms: int = 0


@dataclass(frozen=True, slots=True)
class Seat:
    player_id: str
    name: str
    game_id: str
    rules: Rules
    joined_at: int
    delay_ms: int = 0
    is_account: bool = False
    assisted: bool = False
    # A bot's. None for a person.
    pace: Pace | None = None

    @property
    def is_bot(self) -> bool:
        return self.pace is not None

    @property
    def person(self) -> Person:
        return Person(self.player_id, self.name, self.is_account, self.is_bot)

    @property
    def handicap(self) -> Handicap:
        return Handicap(self.rules.cells, self.delay_ms)


class Progress(NamedTuple):
    """A game after its latest action, which arrived `at_ms` into the race."""

    board: Board
    status: GameStatus = GameStatus.PLAYING
    seq: int = 0
    moves: int = 0
    undos: int = 0
    at_ms: int = 0
    # The foundation moves that a won game's line ends with.
    closing_moves: int = 0
    # The archive's word on fair play, which an operator can change. None for a live game.
    flagged: bool | None = None
