"""Settles positions, shortens lines and measures effort. Importing this imports numba."""

from collections.abc import Iterator
from statistics import geometric_mean

from games.freecell.board import Board
from games.freecell.deals import FIRST_DEAL, deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.solver import weights
from games.solver.answers import Answer, Verdict
from games.solver.encoding import VARIANTS, decode_line, encode_board
from games.solver.kernels.expanding import Strategy
from games.solver.kernels.memory import MOST_NODES, allocate
from games.solver.kernels.searching import BEST_FIRST, EXHAUSTED, GAVE_UP, search
from games.solver.lines import autoplay_by_hand, spell_out

PAR_NODES = 400_000
HINT_NODES = 40_000

# A search that has gone astray is slow to recover, so a few short ones come before the long one.
_SHORT_TRIES = (250, 250, 400, 400, 1_000, 1_000, 4_000, 16_000)
_NOISE = 150
_SCOUTING_WIDTH = 40
# A beam that has found no win within so many moves has lost its way.
_LONGEST_BEAM = 80
# A move's weight in a best-first search that minds the length of its line.
_THRIFTY_MOVE = 100
_EFFORT_SEARCHES = 16
_EFFORT_NODES = 5_000


class Solver:
    """Runs searches of up to `max_nodes` positions.

    It owns their memory, so each thread needs its own.

    Budgets are in positions, never in time: the same question always gets the same answer.
    """

    def __init__(self, max_nodes: int) -> None:
        if not 1 <= max_nodes <= MOST_NODES:
            raise ValueError(f"A solver has room for 1 to {MOST_NODES:,} positions.")
        self.max_nodes = max_nodes
        self._memory = allocate(max_nodes)
        # Compiles the search, or loads it, so that no question waits for that.
        self.solve(deal(FIRST_DEAL), Rules(), nodes=1)

    def solve(self, board: Board, rules: Rules, nodes: int | None = None) -> Answer:
        """Return the verdict and the first line found, within `nodes` positions or `max_nodes`."""
        board, opening = autoplay_by_hand(board, rules)
        return _as_played(opening, board, rules, self._settle(board, rules, nodes))

    def shorten(self, board: Board, rules: Rules, nodes: int = PAR_NODES) -> Answer:
        """Solve, and then spend up to `nodes` more positions on finding a shorter line."""
        board, opening = autoplay_by_hand(board, rules)
        first = self._settle(board, rules, None)
        answers = [first, *self._try_for_shorter(board, rules, len(first.line), nodes)]
        lines = (
            _as_played(opening, board, rules, a).line for a in answers if a.verdict is first.verdict
        )
        return Answer(first.verdict, min(lines, key=len), sum(answer.nodes for answer in answers))

    def beam(self, board: Board, rules: Rules, width: int, moves: int) -> tuple[Move, ...]:
        """Return the line that one beam finds within about so many moves, or an empty one."""
        board, opening = autoplay_by_hand(board, rules)
        strategy = Strategy(weights.SHORT[rules.variant])
        answer = self.search(board, rules, strategy, width * min(moves, _LONGEST_BEAM), width)
        return _as_played(opening, board, rules, answer).line

    def effort(self, board: Board, rules: Rules, seed: int = 0) -> int | None:
        """Return how many positions several randomised searches need, or None unless winnable.

        Their geometric mean stands for each, so that one search gone astray counts for little.
        """
        if self._settle(board, rules, None).verdict is not Verdict.WINNABLE:
            return None
        first = 1 + seed * _EFFORT_SEARCHES
        efforts = [
            self.search(board, rules, _strategy(rules, each), _EFFORT_NODES).nodes or 1
            for each in range(first, first + _EFFORT_SEARCHES)
        ]
        return round(_EFFORT_SEARCHES * geometric_mean(efforts))

    def search(
        self, board: Board, rules: Rules, strategy: Strategy, nodes: int, width: int = BEST_FIRST
    ) -> Answer:
        """Run a single search, under autoplay: best first, or a beam of `width` positions."""
        if board.is_won:
            return Answer(Verdict.WINNABLE)
        if nodes < 1:
            return Answer(Verdict.UNKNOWN)
        piles, budget = encode_board(board, rules), min(nodes, self.max_nodes)
        moves, seen = search(self._memory, piles, VARIANTS[rules.variant], strategy, budget, width)
        if moves in (EXHAUSTED, GAVE_UP):
            return Answer(Verdict.LOST if moves == EXHAUSTED else Verdict.UNKNOWN, (), seen)
        return Answer(Verdict.WINNABLE, decode_line(self._memory.line[:moves].tolist()), seen)

    def _settle(self, board: Board, rules: Rules, nodes: int | None) -> Answer:
        """Look for a win or a proof of loss, with a few short searches and then one long one."""
        budget = self.max_nodes if nodes is None else nodes
        spent = 0
        for attempt, limit in enumerate(_SHORT_TRIES):
            # Most of the budget is kept for the last search, since a proof must fit in one.
            if 4 * (spent + limit) > budget:
                break
            verdict, line, seen = self.search(board, rules, _strategy(rules, attempt), limit)
            spent += seen
            if verdict is not Verdict.UNKNOWN:
                return Answer(verdict, line, spent)
        verdict, line, seen = self.search(board, rules, _strategy(rules, 0), budget - spent)
        return Answer(verdict, line, spent + seen)

    def _try_for_shorter(
        self, board: Board, rules: Rules, moves: int, nodes: int
    ) -> Iterator[Answer]:
        if moves <= 1:
            return
        short = weights.SHORT[rules.variant]
        # A narrow beam shows how many moves the wide one must spread its budget over.
        budget = min(nodes, _SCOUTING_WIDTH * moves)
        scout = self.search(board, rules, Strategy(short), budget, _SCOUTING_WIDTH)
        yield scout
        nodes -= scout.nodes
        if not scout.line:
            # Where few ways lead on, a beam drops them all. Best first forgets none.
            thrifty = Strategy(short._replace(move=_THRIFTY_MOVE))
            scout = self.search(board, rules, thrifty, nodes // 2)
            yield scout
            nodes -= scout.nodes
        budget, moves = min(nodes, self.max_nodes), min(moves, len(scout.line) or moves)
        yield self.search(board, rules, Strategy(short), budget, max(budget // moves, 1))


def _strategy(rules: Rules, attempt: int) -> Strategy:
    """Return an attempt's strategy. Attempts alternate the weights, and vary the noise."""
    chosen = weights.SHORT if attempt % 2 else weights.QUICK
    return Strategy(chosen[rules.variant], _NOISE if attempt else 0, attempt)


def _as_played(opening: tuple[Move, ...], board: Board, rules: Rules, answer: Answer) -> Answer:
    """Rewrite an answer that assumes autoplay for rules that may have none.

    `answer` is for `board`, and `opening` is the moves that led there.
    """
    if rules.autoplay or answer.verdict is not Verdict.WINNABLE:
        return answer
    return answer._replace(line=opening + spell_out(board, rules, answer.line))
