"""Whether a solution wins, where it fails, and what else its reader should know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from games.freecell.board import Board
from games.freecell.cards import DECK
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.play import Play
from games.freecell.refusals import RunTooLongError
from games.freecell.rules import Rules, Variant
from games.solutions.reading import Solution
from games.solutions.search import Reading, best_reading

# How many moves each search may try beyond those of its first reading.
PATIENCE = 20_000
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
class Verdict:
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
        return self.play.moves + 1 if self.refusal else None


def check(solution: Solution, variant: Variant | None = None, patience: int = PATIENCE) -> Verdict:
    """Without a `variant`, it is the one that the title states, or else FreeCell."""
    variant = variant or (solution.rules or Rules()).variant
    reading = _read_as(solution, variant, patience)
    notes = list(_notes(solution, reading, patience))
    return Verdict(solution, reading.play, _refusal(solution, reading), notes)


def _read_as(solution: Solution, variant: Variant, patience: int) -> Reading:
    moves = [written.move for written in solution.moves]
    readings = []
    for rules in _likely_rules(solution, moves):
        reading = best_reading(
            replace(rules, variant=variant), solution.start.board, moves, patience
        )
        if reading.play.board.is_won:
            return reading
        readings.append(reading)
    best = max(readings, key=lambda reading: reading.play.moves)
    return best._replace(was_cut_short=any(reading.was_cut_short for reading in readings))


def _likely_rules(solution: Solution, moves: list[Move]) -> list[Rules]:
    if solution.rules:
        return [solution.rules]
    # A program that writes every card's way home has played without autoplay.
    homeward = sum(move.target == HOME for move in moves)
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
        "card": _free_card(board, move.source),
        "onto": _free_card(board, move.target),
    }
    if isinstance(reading.refusal, RunTooLongError):
        details |= {"cards": reading.refusal.cards, "room": reading.refusal.room}
    return details


def _free_card(board: Board, pile: str) -> str:
    tops = [*(column[-1] if column else None for column in board.columns), *board.cells]
    return dict(zip(COLUMNS + CELLS, tops, strict=True)).get(pile) or ""


def _notes(solution: Solution, reading: Reading, patience: int) -> Iterator[Details]:
    play = reading.play
    if not play.board.is_won:
        if variant := _winning_variant(solution, play.rules.variant, patience):
            yield {"code": Note.WINS_AS, "variant": variant}
        elif reading.was_cut_short:
            yield {"code": Note.CUT_SHORT}
    elif spare := len(solution.moves) - play.moves:
        yield {"code": Note.SPARE_MOVES, "count": spare}
    if solution.is_on_another_deal:
        yield {"code": Note.ANOTHER_DEAL}
    if skipped := solution.skipped_lines:
        named = ", ".join(map(str, skipped[:_MOST_LINES_NAMED]))
        more = " …" if len(skipped) > _MOST_LINES_NAMED else ""
        yield {"code": Note.SKIPPED_LINES, "lines": named + more}


def _winning_variant(solution: Solution, tried: Variant, patience: int) -> Variant | None:
    others = (variant for variant in Variant if variant is not tried)
    return next((v for v in others if _read_as(solution, v, patience).play.board.is_won), None)
