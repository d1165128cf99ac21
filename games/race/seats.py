"""One player's part in a race, as immutable values."""

from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from games.freecell.board import CELL_COUNT, Board
from games.freecell.rules import Rules
from server.accounts.emblems import Colour, Emblem

FEWEST_CELLS = 2
MAX_DELAY_S = 600
# A win beyond either of these is too quick for a human hand. Good players take 20 to 40 seconds.
QUICKEST_WIN_MS = 5000
MOST_MOVES_A_SECOND = 6


class GameStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"

    @property
    def has_ended(self) -> bool:
        return self in _ENDED


_ENDED = frozenset({GameStatus.WON, GameStatus.RESIGNED, GameStatus.TIMED_OUT})


class Pace(StrEnum):
    """How quick a bot is."""

    SLOW = "slow"
    STEADY = "steady"
    FAST = "fast"
    EXPERT = "expert"

    @property
    def game_s(self) -> int:
        """How long a game takes, on average."""
        return _GAME_S[self]


_GAME_S = {Pace.SLOW: 360, Pace.STEADY: 180, Pace.FAST: 90, Pace.EXPERT: 45}


class Handicap(Struct, frozen=True):
    cells: int = field(name="cells", default=CELL_COUNT)
    delay_ms: int = field(name="delay_ms", default=0)


class Person(Struct, frozen=True):
    """A player, as much as a race knows of them."""

    id: str = field(name="id")
    name: str = field(name="name")
    is_account: bool = field(name="is_account", default=False)
    is_bot: bool = field(name="is_bot", default=False)
    emblem: Emblem = field(name="emblem", default=Emblem.STAR)
    colour: Colour = field(name="colour", default=Colour.RED)


class Seat(Struct, frozen=True):
    player_id: str = field(name="player_id")
    name: str = field(name="name")
    game_id: str = field(name="game_id")
    rules: Rules = field(name="rules")
    joined_at: int = field(name="joined_at")
    delay_ms: int = field(name="delay_ms", default=0)
    is_account: bool = field(name="is_account", default=False)
    emblem: Emblem = field(name="emblem", default=Emblem.STAR)
    colour: Colour = field(name="colour", default=Colour.RED)
    assisted: bool = field(name="assisted", default=False)
    # None unless the server plays the seat.
    pace: Pace | None = field(name="pace", default=None)
    # Someone else's program plays it, through a socket as a person would.
    is_declared_bot: bool = field(name="is_declared_bot", default=False)
    # In the lobby of a race with a ready check.
    is_ready: bool = field(name="is_ready", default=False)
    # A moderator has struck out its win.
    voided: bool = field(name="voided", default=False)

    @property
    def is_server_bot(self) -> bool:
        return self.pace is not None

    @property
    def is_bot(self) -> bool:
        return self.is_server_bot or self.is_declared_bot

    @property
    def person(self) -> Person:
        return Person(
            self.player_id, self.name, self.is_account, self.is_bot, self.emblem, self.colour
        )

    def taken_by(self, person: Person) -> Self:
        return replace(
            self,
            player_id=person.id,
            name=person.name,
            is_account=person.is_account,
            is_declared_bot=person.is_bot and not self.is_server_bot,
            emblem=person.emblem,
            colour=person.colour,
        )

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


def is_suspect(progress: Progress) -> bool:
    """Whether the game is a win too quick for a human hand.

    The closing foundation moves are left out, since the table makes them all at once.
    """
    if progress.flagged is not None:
        return progress.flagged
    paced_moves = progress.moves - progress.closing_moves
    return progress.status is GameStatus.WON and (
        progress.at_ms < QUICKEST_WIN_MS
        or paced_moves * 1000 > MOST_MOVES_A_SECOND * progress.at_ms
    )
