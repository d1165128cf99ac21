"""From a text to the solutions in it, each with the board that it starts from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from games.freecell import deals
from games.freecell.board import Board
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.rules import Rules
from games.solutions.boards import board_from
from games.solutions.budget import Budget
from games.solutions.faults import Fault, UnreadableError
from games.solutions.passages import Passage, WrittenMove
from games.solutions.scanning import scan
from games.solutions.text import Line, lines_of, quote


class Start(NamedTuple):
    board: Board
    deal: int | None = None

    @classmethod
    def of_deal(cls, number: int) -> Self:
        return cls(deals.deal(number), number)


@dataclass(frozen=True)
class Solution:
    start: Start
    moves: Sequence[WrittenMove]
    remark: str = ""
    # Only if its title states them.
    rules: Rules | None = None
    skipped_lines: Sequence[int] = ()
    is_on_another_deal: bool = False


def read_solutions(
    text: str, given: Start | None = None, budget: Budget | None = None
) -> list[Solution]:
    """Read every solution in a text.

    Raises UnreadableError. `given` is the start for those that name no deal, or for all of them if
    each names one.
    """
    if budget:
        budget.require_shape(text)
    passages = scan(lines_of(text), budget)
    if not passages:
        raise UnreadableError(Fault.NO_MOVES)
    if budget:
        budget.require_solutions(len(passages))
    starts = [_own_start(passage) for passage in passages]
    solutions = [_solution(*each, given) for each in zip(passages, starts, strict=True)]
    if budget:
        budget.require_moves(sum(len(solution.moves) for solution in solutions))
    if given is None or None in starts:
        return solutions
    return [_moved_to(given, solution) for solution in solutions]


def _own_start(passage: Passage) -> Start | None:
    if passage.boards:
        board = board_from(passage.boards[0])
        return Start(board, passage.title.deal_of(board))
    if not (number := passage.title.number):
        return None
    try:
        return Start.of_deal(deals.parse_deal_number(number))
    except deals.NoSuchDealError:
        raise UnreadableError(Fault.NO_SUCH_DEAL, passage.line, word=quote(number)) from None


def _solution(passage: Passage, own: Start | None, given: Start | None) -> Solution:
    start = own or given
    if start is None:
        raise UnreadableError(Fault.NO_DEAL, passage.moves[0].line if passage.moves else None)
    moves = passage.moves or list(_moves_between(passage.boards))
    return Solution(start, moves, passage.title.remark, passage.title.rules, passage.skipped_lines)


def _moved_to(given: Start, solution: Solution) -> Solution:
    if given.board == solution.start.board:
        return replace(solution, start=Start(given.board, given.deal or solution.start.deal))
    return replace(solution, start=given, is_on_another_deal=True)


def _moves_between(boards: Sequence[Sequence[Line]]) -> Iterator[WrittenMove]:
    """Infer the moves from successive boards, which is all that fc-solve prints by default."""
    sizes = (_pile_sizes(board_from(lines)) for lines in boards)
    for (before, after), lines in zip(pairwise(sizes), boards[1:], strict=True):
        growth = {pile: after[pile] - size for pile, size in before.items() if after[pile] != size}
        if len(growth) != 2:
            raise UnreadableError(Fault.NO_MOVE_BETWEEN, lines[0].number)
        source, target = sorted(growth, key=growth.__getitem__)
        yield WrittenMove(Move(source, target, growth[target]), lines[0].number)


def _pile_sizes(board: Board) -> dict[str, int]:
    sizes = [*map(len, board.columns), *(int(bool(card)) for card in board.cells), board.home]
    return dict(zip(COLUMNS + CELLS + HOME, sizes, strict=True))
