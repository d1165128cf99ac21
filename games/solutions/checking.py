"""Whether a solution wins, where it fails, and what else its reader should know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product
from typing import TypeAlias

from games.freecell.board import Board
from games.freecell.cards import DECK
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.play import Play
from games.freecell.refusals import RunTooLongError
from games.freecell.rules import Rules, Variant
from games.solutions.card_moves import CardMove, PileKind
from games.solutions.reading import Solution
from games.solutions.search import Reading, best_reading, progress
from games.solutions.spelling import ANY_CELL

# How many moves each search may try beyond those of its first reading.
EXTRA_TRIES = 20_000
_MOST_LINES_NAMED = 5

# A code and the values for its sentence: plain data, so that it can be stored and worded later.
Details: TypeAlias = dict[str, str | int]


class Result(StrEnum):
    WON = "won"
    UNFINISHED = "unfinished"
    ILLEGAL = "illegal"


class Note(StrEnum):
    SPARE_MOVES = "spare_moves"
    WINS_AS = "wins_as"
    CUT_SHORT = "cut_short"
    ANOTHER_DEAL = "another_deal"
    SKIPPED_LINES = "skipped_lines"


@dataclass(frozen=True)
class CheckedSolution:
    """A solution, with what came of playing it."""

    solution: Solution
    # Up to the win, the last move or the illegal one, spelled as the rules take it.
    play: Play
    refusal: Details | None
    notes: list[Details]

    @property
    def result(self) -> Result:
        if self.refusal:
            return Result.ILLEGAL
        return Result.WON if self.play.board.is_won else Result.UNFINISHED

    @property
    def at(self) -> int | None:
        """Return the number of the illegal move, if there is one."""
        return self.play.moves + 1 if self.refusal else None

    @property
    def was_cut_short(self) -> bool:
        """Return whether a reading that was not tried might win."""
        return {"code": Note.CUT_SHORT} in self.notes


def check(
    solution: Solution, variant: Variant | None = None, extra_tries: int = EXTRA_TRIES
) -> CheckedSolution:
    """Play a solution through. Without a `variant`, the title's is used, or else FreeCell."""
    variant = variant or (solution.rules or Rules()).variant
    reading = _read_as(solution, variant, extra_tries)
    notes = list(_notes(solution, reading, extra_tries))
    return CheckedSolution(solution, reading.play, _refusal(solution, reading), notes)


def _read_as(solution: Solution, variant: Variant, extra_tries: int) -> Reading:
    """Return the reading that gets furthest in `variant`, with or without autoplay."""
    moves = [written.move for written in solution.moves]
    readings = []
    # Whoever writes "any cell" may also let the cards in the cells slide to the left.
    may_close_up = any(move.target == ANY_CELL for move in moves)
    closings = [True, False] if may_close_up else [False]
    for cells_close_up, rules in product(closings, _likely_rules(solution, moves)):
        start = Play(replace(rules, variant=variant), solution.start.board)
        reading = best_reading(start, moves, extra_tries // len(closings), cells_close_up)
        if reading.play.board.is_won:
            return reading
        readings.append(reading)
    best = max(readings, key=progress)
    return best._replace(was_cut_short=any(reading.was_cut_short for reading in readings))


def _likely_rules(solution: Solution, moves: list[Move | CardMove]) -> list[Rules]:
    if solution.rules:
        return [solution.rules]
    # A program that writes every card's way home has played without autoplay.
    homeward = sum(move.target in (HOME, PileKind.HOME) for move in moves)
    is_complete = solution.start.board.home + homeward >= len(DECK)
    return [Rules(autoplay=not is_complete), Rules(autoplay=is_complete)]


def _refusal(solution: Solution, reading: Reading) -> Details | None:
    if reading.refusal is None:
        return None
    board, (move, line) = reading.play.board, solution.moves[reading.play.moves]
    details: Details = {
        "code": reading.refusal.reason,
        "line": line,
        "at": reading.play.moves + 1,
        "move": str(move),
    }
    if isinstance(move, CardMove):
        details |= {"card": move.card, "onto": move.target if isinstance(move.target, str) else ""}
    elif refused := reading.refused:
        details["card"] = _free_card(board, refused.source)
        details["onto"] = _free_card(board, refused.target)
    if isinstance(reading.refusal, RunTooLongError):
        details |= {"cards": reading.refusal.cards, "room": reading.refusal.room}
    return details


def _free_card(board: Board, pile: str) -> str:
    tops = [*(column[-1] if column else None for column in board.columns), *board.cells]
    return dict(zip(COLUMNS + CELLS, tops, strict=True)).get(pile) or ""


def _notes(solution: Solution, reading: Reading, extra_tries: int) -> Iterator[Details]:
    play = reading.play
    if not play.board.is_won:
        if variant := _winning_variant(solution, play.rules.variant, extra_tries):
            yield {"code": Note.WINS_AS, "variant": variant}
        if reading.was_cut_short:
            yield {"code": Note.CUT_SHORT}
    elif spare := len(solution.moves) - play.moves:
        yield {"code": Note.SPARE_MOVES, "count": spare}
    if solution.is_on_another_deal:
        yield {"code": Note.ANOTHER_DEAL}
    if skipped := solution.skipped_lines:
        named = ", ".join(map(str, skipped[:_MOST_LINES_NAMED]))
        more = " …" if len(skipped) > _MOST_LINES_NAMED else ""
        yield {"code": Note.SKIPPED_LINES, "lines": named + more}


def _winning_variant(solution: Solution, tried: Variant, extra_tries: int) -> Variant | None:
    others = (variant for variant in Variant if variant is not tried)
    return next((v for v in others if _read_as(solution, v, extra_tries).play.board.is_won), None)
