"""What `fricelle verify` reads and prints."""

import json
from collections import Counter
from collections.abc import Callable
from typing import BinaryIO, TypeVar

import click

from games.freecell.cards import DECK
from games.freecell.rules import Variant
from games.solutions.boards import read_board
from games.solutions.checking import CheckedSolution, Result, check
from games.solutions.faults import UnreadableError
from games.solutions.reading import Start, read_solutions
from games.solutions.text import MAX_BYTES, decode
from games.solutions.wording import explain_fault, explain_note, explain_refusal

T = TypeVar("T")


class UnreadableFileError(click.ClickException):
    exit_code = 2


def verify(
    file: BinaryIO, deal: int | None, board: BinaryIO | None, variant: Variant | None, as_json: bool
) -> bool:
    """Print the result of each solution, and return whether they all win."""
    given = Start.of_deal(deal) if deal else Start(_read(board, read_board)) if board else None
    results: Counter[Result] = Counter()
    for solution in _read(file, lambda text: read_solutions(text, given)):
        checked = check(solution, variant)
        results[checked.result] += 1
        click.echo(_as_json(checked) if as_json else _in_words(checked))
    if results.total() > 1 and not as_json:
        click.echo(f"{results[Result.WON]} of {results.total()} solutions win.")
    return results[Result.WON] == results.total()


def _read(file: BinaryIO, reader: Callable[[str], T]) -> T:
    try:
        # One byte too many is enough to refuse, however much more there is.
        return reader(decode(file.read(MAX_BYTES + 1)))
    except UnreadableError as error:
        name = click.format_filename(getattr(file, "name", "<stdin>"))
        raise UnreadableFileError(f"{name}: {explain_fault(error)}") from None


def _as_json(checked: CheckedSolution) -> str:
    deal, moves = checked.solution.start.deal, checked.play.moves
    fields = {"deal": deal, "result": checked.result, "moves": moves, "at": checked.at}
    return json.dumps(fields | {"cut_short": True} if checked.was_cut_short else fields)


def _in_words(checked: CheckedSolution) -> str:
    deal, play = checked.solution.start.deal, checked.play
    title = f"{f'#{deal}' if deal else 'Board'} {checked.solution.remark}".rstrip()
    moves = "1 move" if play.moves == 1 else f"{play.moves} moves"
    if checked.refusal:
        outcome = f"illegal. {explain_refusal(checked.refusal)}"
    elif play.board.is_won:
        outcome = f"won in {moves}."
    else:
        outcome = f"unfinished after {moves}, with {play.board.home} of {len(DECK)} cards home."
    return " ".join([f"{title}: {outcome}", *map(explain_note, checked.notes)])
