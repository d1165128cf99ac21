"""`python -m bench.moves`: what a move costs the web process. See docs/performance.md."""

import asyncio

import click

from bench.comparison import Comparison
from bench.delivery import EchoInbox, RaceInbox
from bench.load import play_round
from bench.races import create_players, start_races
from bench.servers import echo_server, real_server
from games.race.state import MAX_SEATS


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--sockets", type=click.IntRange(1), default=200, help="Players moving at once.")
@click.option("--room-size", type=click.IntRange(1, MAX_SEATS), default=4, help="Seats in a race.")
@click.option("--rounds", type=click.IntRange(1), default=5, help="Games that each socket plays.")
@click.option(
    "--target",
    type=click.FloatRange(0),
    show_default="3, or 4 in rooms of more than four",
    help="The most CPU that a move may cost, as a multiple of the echo's.",
)
def main(sockets: int, room_size: int, rounds: int, target: float | None) -> None:
    """Play real solutions against the real server and against a bare echo consumer, in turns.

    Exits with 1 if anything is not delivered, or if the target is missed.
    """
    click.echo(f"{sockets} sockets in rooms of {room_size}; medians of {rounds} round(s)")
    comparison = compare(sockets, room_size, rounds)
    if not comparison.faults:
        click.echo(comparison.table())
        moves = sum(each.moves for each in comparison.real)
        click.echo(f"All {moves:,} acks and every seat's final state were delivered.")
    if target is None:
        target = 3 if room_size <= 4 else 4
    if failures := comparison.failures(target):
        raise click.ClickException("\n".join(failures))


def compare(sockets: int, room_size: int, rounds: int) -> Comparison:
    comparison = Comparison()
    with echo_server() as echo, real_server() as real:
        tokens = create_players(real.address, sockets)
        for number in range(1, rounds + 1):
            click.echo(f"Round {number}: loading web process {real.web.pid}", err=True)
            plans = start_races(real.address, tokens, room_size)
            real.settle()
            comparison.echo.append(asyncio.run(play_round(echo, [EchoInbox(p) for p in plans])))
            comparison.real.append(asyncio.run(play_round(real, [RaceInbox(p) for p in plans])))
            if comparison.faults:
                break
    return comparison


if __name__ == "__main__":
    main()
