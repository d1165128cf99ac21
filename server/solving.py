"""What `fricelle solve` works out and prints."""

import json
import multiprocessing
import signal
import sys
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from functools import cache, partial
from typing import BinaryIO, NamedTuple

import click

from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.rules import Rules
from games.solutions.boards import read_board
from games.solutions.faults import UnreadableError
from games.solutions.text import MAX_BYTES, decode
from games.solutions.titles import with_rules
from games.solutions.wording import explain_fault
from games.solutions.writing import in_rows, write_solution
from games.solver.answers import Answer, Verdict
from games.solver.checker import Checker
from games.solver.solver import Solver
from server.verifying import UnreadableFileError

# Enough deals at a time that passing them between processes costs little.
_BATCH = 16
_CHECKER = Checker()
_CLEAR_LINE = "\r\x1b[K"


class SolveOptions(NamedTuple):
    rules: Rules
    nodes: int
    shorten: bool
    as_json: bool


class SolveReport(NamedTuple):
    verdict: Verdict
    text: str


def solve_board(options: SolveOptions, file: BinaryIO) -> None:
    try:
        board = read_board(decode(file.read(MAX_BYTES + 1)))
    except UnreadableError as error:
        name = click.format_filename(getattr(file, "name", "<stdin>"))
        raise UnreadableFileError(f"{name}: {explain_fault(error)}") from None
    click.echo(_report(options, None, board).text)


def solve_deals(options: SolveOptions, numbers: range, jobs: int) -> None:
    """Solve the deals, and print each verdict as soon as those before it are known."""
    verdicts: Counter[Verdict] = Counter()
    has_bar = len(numbers) > 1 and sys.stderr.isatty()
    shares_screen = has_bar and sys.stdout.isatty()
    with (
        closing(_reports(options, numbers, min(jobs, len(numbers)))) as reports,
        click.progressbar(
            reports, len(numbers), hidden=not has_bar, show_pos=True, file=sys.stderr
        ) as progress,
    ):
        for verdict, text in progress:
            verdicts[verdict] += 1
            if shares_screen:
                click.echo(_CLEAR_LINE, nl=False, err=True)
            click.echo(text)
    if len(numbers) > 1 and not options.as_json:
        # On standard error, so that what is saved is only solutions.
        click.echo(", ".join(f"{verdicts[each]:,} {each}" for each in Verdict) + ".", err=True)


def _reports(
    options: SolveOptions, numbers: range, jobs: int
) -> Generator[SolveReport, None, None]:
    report = partial(_report_deal, options)
    # Compile the solver and the checker before any worker starts, so that only one process does.
    _solver(options.nodes)
    _CHECKER.as_written(deal(numbers[0]), options.rules, ())
    if jobs == 1:
        yield from map(report, numbers)
        return
    batch = 1 if options.shorten else min(_BATCH, len(numbers) // jobs)
    # Ctrl-C reaches the workers too, but it is this process that ends them.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(report, numbers, batch)


@cache
def _solver(nodes: int) -> Solver:
    try:
        return Solver(nodes)
    except MemoryError:
        raise click.ClickException("There is not enough memory. Try a lower --nodes.") from None


def _report_deal(options: SolveOptions, number: int) -> SolveReport:
    return _report(options, number, deal(number))


def _report(options: SolveOptions, number: int | None, board: Board) -> SolveReport:
    solver, title = _solver(options.nodes), f"#{number}" if number else "#"
    answer = (solver.shorten if options.shorten else solver.solve)(board, options.rules)
    written = _CHECKER.as_written(board, options.rules, answer.line)
    if answer.verdict is Verdict.WINNABLE and written is None:
        raise click.ClickException(f"{title} The rules refuse the solver's line. This is a bug.")
    if options.as_json:
        line = [str(move) for move in answer.line]
        text = json.dumps({"deal": number, "result": answer.verdict, "line": line})
    else:
        answer = answer._replace(line=written or ())
        text = _in_words(title, None if number else board, options.rules, answer)
    return SolveReport(answer.verdict, text)


def _in_words(title: str, board: Board | None, rules: Rules, answer: Answer) -> str:
    """Put an answer into words. A win is written as `fricelle verify` reads it, with any board."""
    if answer.verdict is Verdict.LOST:
        return f"{title} (lost: no line wins)"
    if answer.verdict is Verdict.UNKNOWN:
        return f"{title} (unknown: the search ran out, and a higher --nodes may settle it)"
    moves = "1 move" if len(answer.line) == 1 else f"{len(answer.line)} moves"
    title = f"{title} (winnable in {moves})"
    if board:
        return write_solution(title, rules, board, answer.line).rstrip()
    return "\n".join([with_rules(title, rules), *in_rows(answer.line)])
