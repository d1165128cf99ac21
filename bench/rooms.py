"""`python -m bench.rooms`: a move's cost with ten times the rooms. See docs/performance.md."""

import asyncio
from statistics import median
from typing import NamedTuple

import click

from bench.delivery import EchoInbox, RaceInbox
from bench.load import play_round
from bench.races import create_players, start_races
from bench.servers import Server, echo_server, real_server

ROOM_SIZE = 4
FACTOR = 10


class Costs(NamedTuple):
    echo: float
    real: float


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--rooms", type=click.IntRange(1), default=25, help="The smaller number of rooms.")
@click.option("--rounds", type=click.IntRange(1), default=5, help="Rounds with the larger.")
@click.option("--target", type=click.FloatRange(0), default=1.0, help="The highest ratio allowed.")
def main(rooms: int, rounds: int, target: float) -> None:
    """Saturate one server with few rooms and with many, in turns, and the echo likewise.

    Exits with 1 if anything is not delivered, or if the target is missed.
    """
    own, echoes = [], []
    with echo_server() as echo, real_server() as real:
        many = create_players(real.address, rooms * FACTOR * ROOM_SIZE)
        few = many[: rooms * ROOM_SIZE]
        for _ in range(rounds):
            # On either side, since the machine's own speed drifts.
            before, large, after = (costs_us(real, echo, tokens) for tokens in (few, many, few))
            own.append(2 * large.real / (before.real + after.real))
            echoes.append(2 * large.echo / (before.echo + after.echo))
    for name, ratios in ("a move", own), ("the echo", echoes):
        click.echo(
            f"With {FACTOR} × the rooms {name} costs {median(ratios):.2f} × as much "
            f"(rounds: {min(ratios):.2f} to {max(ratios):.2f})."
        )
    if median(own) > target:
        raise click.ClickException(f"The target is {target:g} ×.")


def costs_us(real: Server, echo: Server, tokens: list[str]) -> Costs:
    plans = start_races(real.address, tokens, ROOM_SIZE)
    real.settle()
    costs = Costs(
        echo=cost_us(echo, [EchoInbox(plan) for plan in plans]),
        real=cost_us(real, [RaceInbox(plan) for plan in plans]),
    )
    click.echo(f"{len(tokens) // ROOM_SIZE:5} rooms: {costs.real:.0f} µs, echo {costs.echo:.0f} µs")
    return costs


def cost_us(server: Server, inboxes: list[EchoInbox]) -> float:
    played = asyncio.run(play_round(server, inboxes))
    if played.faults:
        raise click.ClickException(f"A socket {next(iter(played.faults))}.")
    return played.cpu_per_move_s * 1e6


if __name__ == "__main__":
    main()
