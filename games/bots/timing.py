"""When a bot makes each move. Pure, and seeded by the game's id, so every worker agrees."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from random import Random

from games.freecell.board import Board
from games.freecell.cards import RANK
from games.freecell.notation import CELLS, HOME, Move
from games.freecell.play import Action, ActionType
from games.freecell.rules import Rules
from games.race.history import Entry
from games.race.seats import Pace

# No hand is quicker than this, however plain the move.
HAND_MS = 200
# How far a game may be from its pace, either way.
SPREAD = 0.2
# As shares of a game's time.
FIRST_LOOK = (0.06, 0.14)
PATIENCE_WITHOUT_A_LINE = 0.3
# A bot that has been held up shortens its pauses, but never below this share.
HURRY = 0.8

# Thought, in relation to an ordinary move's.
_TIDYING_UP = 0.05
_OBVIOUS = 0.3
_FOR_EACH_CELL_IN_USE = 0.5
_UNEVENNESS = 0.5


def plan(
    game_id: str, pace: Pace, rules: Rules, board: Board, line: Sequence[Move]
) -> tuple[Entry, ...]:
    """The whole game, timed from when the cards are seen. With no line, it is a resignation."""
    random = Random(game_id)
    total_ms = pace.game_s * 1000 * random.triangular(1 - SPREAD, 1 + SPREAD)
    if not line:
        return (Entry(round(total_ms * PATIENCE_WITHOUT_A_LINE), Action(ActionType.RESIGN)),)

    look_ms = total_ms * random.uniform(*FIRST_LOOK)
    thoughts = [
        thought * random.lognormvariate(0, _UNEVENNESS) for thought in _thoughts(rules, board, line)
    ]
    thinking_ms = max(0, total_ms - look_ms - HAND_MS * len(thoughts))
    pauses = [HAND_MS + thinking_ms * thought / sum(thoughts) for thought in thoughts]
    return tuple(
        Entry(round(at_ms), Action(ActionType.MOVE, move))
        for at_ms, move in zip(accumulate(pauses, initial=look_ms), line, strict=True)
    )


def next_due(planned: Sequence[Entry], made: int, last_ms: int) -> int:
    """The time of the next action, when the last of those made came at `last_ms`."""
    at_ms = planned[made].at_ms
    if not made:
        return at_ms
    return max(at_ms, last_ms + round(HURRY * (at_ms - planned[made - 1].at_ms)))


def _thoughts(rules: Rules, board: Board, line: Sequence[Move]) -> Iterator[float]:
    """How much thought each move but the first takes, in relation to an ordinary move."""
    for previous, move in pairwise(line):
        board = rules.play(board, previous)
        if _is_as_good_as_won(board):
            yield _TIDYING_UP
        elif move.target == HOME or move.source in CELLS or move.source == previous.source:
            yield _OBVIOUS
        else:
            # A new column to dig in, which takes more care the less room is left.
            in_use = len(board.cells) - board.cells.count(None)
            yield 1 + _FOR_EACH_CELL_IN_USE * in_use


def _is_as_good_as_won(board: Board) -> bool:
    """Whether no more than a few cards lie on lower ones."""
    pairs = (pair for column in board.columns for pair in pairwise(column))
    return sum(RANK[upper] > RANK[lower] for lower, upper in pairs) <= 3
