"""How much of a stranger's text is read, so that nonsense is refused before it costs much."""

from dataclasses import dataclass

from games.solutions.faults import Fault, UnreadableError

# A megabyte of fc-solve's boards has about 70,000 lines, and 20,000 moves fit on one of these.
MOST_LINES = 100_000
LONGEST_LINE = 150_000
# Lines with neither moves nor a board. Each move or board earns one more, for fc-solve's rulers.
MOST_IDLE_LINES = 2000
_LINE_WIDTH = 80


@dataclass
class Budget:
    """The limits on reading one text. Each method raises UnreadableError if one is passed."""

    solutions: int
    moves: int
    _moves_read: int = 0
    _idle_lines: int = 0

    def require_shape(self, text: str) -> None:
        lines = text.splitlines()
        if len(lines) > MOST_LINES or max(map(len, lines), default=0) > LONGEST_LINE:
            raise UnreadableError(Fault.TOO_MUCH_TEXT)

    def spend(self, line: str, moves: int, is_board: bool) -> None:
        """Count one line that has been read, with the moves on it."""
        self._moves_read += moves
        self.require_moves(self._moves_read)
        self._idle_lines += -1 if moves or is_board else 1 + len(line) // _LINE_WIDTH
        if self._idle_lines > MOST_IDLE_LINES:
            raise UnreadableError(Fault.TOO_MUCH_TEXT)

    def require_moves(self, count: int) -> None:
        if count > self.moves:
            raise UnreadableError(Fault.TOO_MANY_MOVES, limit=str(self.moves))

    def require_solutions(self, count: int) -> None:
        if count > self.solutions:
            raise UnreadableError(Fault.TOO_MANY_SOLUTIONS, limit=str(self.solutions))
