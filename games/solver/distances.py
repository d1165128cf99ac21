"""How far each position of a game was from a win, and where the game wasted moves. Pure.

A distance is the length of the best line known, so it is an upper bound and no proof.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from games.freecell.board import Board
from games.freecell.notation import Move
from games.freecell.rules import Rules

Line: TypeAlias = tuple[Move, ...]
# Given a board, and a beam's width and depth, it returns a winning line or an empty one.
BeamSearch: TypeAlias = Callable[[Board, int, int], Line]

# A longer game has its positions searched at even steps, so that its cost has a bound.
MOST_SEARCHED = 120
WIDTH = 400
DEEP_WIDTH = 4000
# A search may go so many moves past the best known, to show that it was not lost.
LEEWAY = 4
MOST_DEEP_SEARCHES = 5
MOST_DETOURS = 3
LONGEST_DETOUR = 4
LEAST_WASTED = 2


class Detour(NamedTuple):
    """Moves that brought the win less close than as many of the best line's would have."""

    # The positions before and after them, in moves made.
    start: int
    end: int
    wasted: int
    # The best line known from `start`.
    better_line: Line


class Distances(NamedTuple):
    # Pairs of moves made and moves to go. A position left out is one more than the next.
    known: tuple[tuple[int, int], ...] = ()
    # The costliest first.
    detours: tuple[Detour, ...] = ()

    def to_go(self, moves: int) -> list[int | None]:
        """Return a distance for the deal and for each of so many moves, or None without one."""
        known = dict(self.known)
        backwards: list[int | None] = []
        distance = None
        for made in range(moves, -1, -1):
            distance = known.get(made, None if distance is None else distance + 1)
            backwards.append(distance)
        return backwards[::-1]


class KnownLines:
    """Every move of the winning lines seen so far, and the shortest way through them to a win."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._distances: dict[Board, int] = {}
        self._best: dict[Board, tuple[Move, Board]] = {}
        self._ways_in: dict[Board, dict[Board, Move]] = defaultdict(dict)

    def add(self, start: Board, line: Line) -> None:
        """Learn a line, which the rules engine plays. One that does not win shortens nothing."""
        boards = [*accumulate(line, self._rules.play, initial=start)]
        for before, move, after in zip(boards, line, boards[1:], strict=False):
            self._ways_in[after][before] = move
        if boards[-1].is_won:
            self._distances[boards[-1]] = 0
        changed = deque(board for board in reversed(boards) if board in self._distances)
        while changed:
            after = changed.popleft()
            distance = self._distances[after] + 1
            for before, move in self._ways_in[after].items():
                if distance < self._distances.get(before, distance + 1):
                    self._distances[before], self._best[before] = distance, (move, after)
                    changed.appendleft(before)

    def distance(self, board: Board) -> int:
        return self._distances[board]

    def line(self, board: Board) -> Line:
        moves = []
        while not board.is_won:
            move, board = self._best[board]
            moves.append(move)
        return tuple(moves)


def measure(
    rules: Rules, deal: Board, played: Line, onward: Line, par_line: Line, search: BeamSearch
) -> Distances:
    """Measure a game whose moves `played` can be won by going `onward`."""
    boards = [*accumulate(played, rules.play, initial=deal)]
    known = KnownLines(rules)
    known.add(deal, played + onward)
    known.add(deal, par_line)

    def improve(board: Board, width: int) -> bool:
        """Search from the board, and return whether that found any win."""
        if known.distance(board) <= 1:
            return True
        line = search(board, width, known.distance(board) + LEEWAY)
        known.add(board, line)
        return bool(line)

    # From the end, so that each search starts with a short line to beat.
    step = len(played) // MOST_SEARCHED + 1
    searched = range(len(played), -1, -step)
    for board in dict.fromkeys(boards[made] for made in searched):
        improve(board, WIDTH)

    # Moves are blamed only if a much wider search from where they led wins, but no sooner.
    first = _first_open_to_blame(played, onward, par_line)
    suspects = _costliest(boards, known, first, range(len(boards)))[:MOST_DEEP_SEARCHES]
    ends = [end for _, end, _ in suspects if improve(boards[end], DEEP_WIDTH)]
    confirmed = _costliest(boards, known, first, ends)[:MOST_DETOURS]

    detours = tuple(Detour(*each, known.line(boards[each[0]])) for each in confirmed)
    listed = {0, *searched, *(made for each in detours for made in (each.start, each.end))}
    return Distances(tuple((made, known.distance(boards[made])) for made in listed), detours)


def _first_open_to_blame(played: Line, onward: Line, par_line: Line) -> int:
    """Return how many moves are beyond criticism, for being par's own or for doing as well."""
    if len(played) + len(onward) <= len(par_line):
        return len(played)
    pairs = enumerate(zip(played, par_line, strict=False))
    return next((made for made, (own, pars) in pairs if own != pars), len(played) * bool(par_line))


def _costliest(
    boards: Sequence[Board], known: KnownLines, first: int, ends: Iterable[int]
) -> list[tuple[int, int, int]]:
    """Return (start, end, wasted) for stretches that share no move, the costliest first."""
    # A position's moves made plus its moves to go never falls, and rises by what is wasted.
    totals = [made + known.distance(board) for made, board in enumerate(boards)]
    stretches = [
        (start, end, totals[end] - totals[start])
        for end in ends
        for start in range(max(first, end - LONGEST_DETOUR), end)
        if totals[end] - totals[start] >= LEAST_WASTED
    ]
    chosen, taken = [], set[int]()
    for start, end, wasted in sorted(stretches, key=lambda s: (-s[2], s[1] - s[0], s[0])):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            chosen.append((start, end, wasted))
    return chosen
