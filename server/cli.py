"""The `fricelle` command. Commands import what they need as they run, to keep the rest quick."""

import os
import signal
import sys
from pathlib import Path
from typing import BinaryIO

import click

from games.freecell import deals
from games.freecell.board import CELL_COUNT
from games.freecell.rules import Rules, Variant
from server import data_directory
from server.addresses import (
    DEFAULT_HOST,
    DEFAULT_PORT,
    Addresses,
    BadPublicUrlError,
    parse_public_url,
)

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=data_directory.locate,
    metavar="DIR",
    help="Where games are kept. Sets FRICELLE_DATA.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fricelle")
def main() -> None:
    """FreeCell against your friends, in the browser."""


@main.command()
@click.option(
    "--host",
    default=DEFAULT_HOST,
    envvar="FRICELLE_HOST",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in friends on the same network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    envvar="FRICELLE_PORT",
    show_default=True,
    metavar="PORT",
    help="0 takes any free port.",
)
@data_option
@click.option(
    "--public-url",
    default="",
    envvar="FRICELLE_PUBLIC_URL",
    metavar="URL",
    help="The address of a tunnel or proxy in front, such as https://example.org.",
)
def serve(host: str, port: int, data: Path, public_url: str) -> None:
    """Run the web server, the worker and Redis."""
    if os.name != "posix":
        raise click.ClickException("On Windows, run Fricelle in WSL 2 or with Docker.")

    from server.launcher import LaunchError
    from server.launcher.serve import serve

    _check_environment()
    try:
        addresses = Addresses(host.strip("[]") or DEFAULT_HOST, port, parse_public_url(public_url))
        serve(addresses, data.expanduser().resolve())
    except BadPublicUrlError as error:
        raise click.BadParameter(str(error), param_hint="--public-url") from None
    except LaunchError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.option("--host", default=DEFAULT_HOST, envvar="FRICELLE_HOST", show_default=True)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=DEFAULT_PORT,
    envvar="FRICELLE_PORT",
    show_default=True,
)
def web(host: str, port: int) -> None:
    """Run one web process, for a site whose other parts run elsewhere."""
    # First, since Daphne must choose Twisted's reactor before anything else does.
    from server.launcher.web import run  # isort: skip
    import django
    from django.core.management import CommandError, call_command

    from server.launcher import LaunchError
    from server.launcher.listening import listen

    host = host.strip("[]")
    os.environ.update(
        DJANGO_SETTINGS_MODULE="server.settings", FRICELLE_HOST=host, FRICELLE_PORT=str(port)
    )
    _check_environment()
    _addresses_from_environment()
    django.setup()
    try:
        call_command("prepare", migrate=False)
        run(listen(host, port))
    except (CommandError, LaunchError) as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.option(
    "--heartbeat",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Judge instead the worker or solver that was started with the same option.",
)
def health(file: Path | None) -> None:
    """Exit with 0 if the server at FRICELLE_HOST and FRICELLE_PORT is healthy."""
    from server import heartbeat
    from server.launcher.listening import is_healthy

    if file:
        if problems := heartbeat.read(file):
            raise click.ClickException(" ".join(problems))
    elif not is_healthy(url := _addresses_from_environment().local_url):
        raise click.ClickException(f"{url}/healthz does not answer 200.")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy the site into FILE, whether or not it is running."""
    from server import backups

    _require_own_stores()
    try:
        backups.back_up(data.expanduser().resolve(), file.expanduser())
    except backups.BackupError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The site is copied into {file}. Keep that private: it can sign in as anyone.")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--force", is_flag=True, help="Replace the site that is there, without asking.")
def restore(file: Path, data: Path, force: bool) -> None:
    """Bring back the site that `fricelle backup` has copied into FILE."""
    from server import backups
    from server.launcher import LaunchError
    from server.launcher.locks import lock_data_directory

    _require_own_stores()
    data = data.expanduser().resolve()
    try:
        with lock_data_directory(data):
            if backups.has_site(data) and not force:
                _confirm_replacing(data)
            replaced = backups.restore(file, data)
    except (backups.BackupError, LaunchError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The site is restored in {data}. Start it as usual.")
    if replaced:
        click.echo(f"The one that was there is in {replaced}, which you can delete.")


def _confirm_replacing(data: Path) -> None:
    found = f"There is a site in {data} already."
    if not sys.stdin.isatty():
        raise click.ClickException(f"{found} Add --force to replace it, or choose another --data.")
    click.confirm(f"{found} Replace it?", abort=True)


def _require_own_stores() -> None:
    from server import environment

    _check_environment()
    given = environment.read()
    if given.redis_url or given.database:
        raise click.ClickException(
            "This is for a site that keeps everything in its data directory. With DATABASE_URL or "
            "REDIS_URL, use those servers' own tools, as deploy/backup does."
        )


@main.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, as manage.py does."""
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "server.settings"
    _check_environment()
    _addresses_from_environment()
    execute_from_command_line(["fricelle manage", *arguments])


def _check_environment() -> None:
    """Refuse a bad variable in one line, where loading the settings would give a traceback."""
    from django.core.exceptions import ImproperlyConfigured

    from server import environment

    try:
        environment.read()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None


def _addresses_from_environment() -> Addresses:
    try:
        return Addresses.from_environment()
    except ValueError as error:
        raise click.ClickException(str(error)) from None


# Unknown options pass, so that -1 is read as a number and gets the message about the range.
@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("number")
def deal(number: str) -> None:
    """Print a deal as fc-solve reads it, one column a line."""
    try:
        board = deals.deal(deals.parse_deal_number(number))
    except deals.NoSuchDealError as error:
        raise click.BadParameter(str(error), param_hint="NUMBER") from None
    for column in board.columns:
        click.echo(" ".join(map(str, column)))


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option("--deal", "number", metavar="N", help="The deal that the moves are played on.")
@click.option("--board", type=click.File("rb"), metavar="FILE", help="Or a board, from a file.")
@click.option(
    "--variant",
    type=click.Choice([variant.value for variant in Variant], case_sensitive=False),
    help="The rules. By default those in a solution's title, or else freecell.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each solution.")
def verify(
    file: BinaryIO, number: str | None, board: BinaryIO | None, variant: str | None, as_json: bool
) -> None:
    """Check every solution in FILE, or in standard input if it is "-".

    Exits with 0 if all win, 1 if not, and 2 if the input cannot be read.
    """
    from server.verifying import verify

    if number is not None and board:
        raise click.UsageError("Give --deal or --board, not both.")
    try:
        deal = None if number is None else deals.parse_deal_number(number)
    except deals.NoSuchDealError as error:
        raise click.BadParameter(str(error), param_hint="--deal") from None
    if not verify(file, deal, board, Variant(variant) if variant else None, as_json):
        raise SystemExit(1)


# As for `deal`, -1 gets the message about the range.
@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("numbers", metavar="[N | A-B]", required=False)
@click.option("--board", type=click.File("rb"), metavar="FILE", help="Or a board, from a file.")
@click.option(
    "--variant",
    type=click.Choice([variant.value for variant in Variant], case_sensitive=False),
    default=Variant.FREECELL.value,
    show_default=True,
    help="The rules.",
)
@click.option(
    "--cells",
    type=click.IntRange(0, CELL_COUNT),
    default=CELL_COUNT,
    show_default=True,
    metavar="N",
    help="How many cells may be used.",
)
@click.option("--shorten", is_flag=True, help="Spend up to a second on finding a shorter line.")
@click.option(
    "--nodes",
    type=click.IntRange(1, 100_000_000),
    default=5_000_000,
    show_default=True,
    metavar="N",
    help="How many positions to search before answering “unknown”.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    show_default=True,
    metavar="J",
    help="How many processes share a range.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each deal.")
def solve(
    numbers: str | None,
    board: BinaryIO | None,
    variant: str,
    cells: int,
    shorten: bool,
    nodes: int,
    jobs: int,
    as_json: bool,
) -> None:
    """Win deal N, deals A to B or a board, or prove that it cannot be done.

    Lines are as played under autoplay. Exits with 0 for any verdict. The first run compiles the
    solver, which takes some seconds.
    """
    if (numbers is None) == (board is None):
        raise click.UsageError("Give either a deal, a range such as 1-100, or --board.")
    span = range(0) if numbers is None else _parse_range(numbers)
    try:
        from server.solving import SolveOptions, solve_board, solve_deals

        options = SolveOptions(Rules(Variant(variant), cells), nodes, shorten, as_json)
        if board:
            solve_board(options, board)
        else:
            solve_deals(options, span, jobs)
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None


def _parse_range(text: str) -> range:
    low, dash, high = text.replace("–", "-").partition("-")
    try:
        first, last = deals.parse_deal_number(low), deals.parse_deal_number(high if dash else low)
    except deals.NoSuchDealError as error:
        raise click.BadParameter(str(error), param_hint="N or A-B") from None
    if first > last:
        raise click.BadParameter(f"Put the lower first, as in {last}-{first}.", param_hint="A-B")
    return range(first, last + 1)
