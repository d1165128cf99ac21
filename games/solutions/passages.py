"""The part of a text that holds one solution: its title, boards and moves, not yet played."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.freecell.notation import Move
from games.solutions.card_moves import CardMove
from games.solutions.text import Line
from games.solutions.titles import Title


class WrittenMove(NamedTuple):
    move: Move | CardMove
    line: int


@dataclass
class Passage:
    line: int
    title: Title = field(default_factory=Title)
    # The lines of each board. fc-solve may print one after every move.
    boards: list[list[Line]] = field(default_factory=list)
    moves: list[WrittenMove] = field(default_factory=list)
    skipped_lines: list[int] = field(default_factory=list)
    # Whether each line has begun with its move's number, as in a spreadsheet.
    is_numbered: bool = False
    is_run_together: bool = False
    is_saved_game: bool = False

    @property
    def has_begun(self) -> bool:
        return bool(self.boards or self.moves or self.is_saved_game)
