"""`python -m bench.move_cost`: the CPU of a move at a racer's pace, beside the relay's."""

from statistics import median

import click
import uvloop

from bench.capacity import HEADING, SERVERS, measure
from bench.paced import Crowd, RelayCrowd
from bench.servers import Server, relay_server


async def compare(own: Server, relay: Server, racers: int, seconds: float, rounds: int) -> float:
    """Load the two by turns, and return the median ratio of their web processes' CPU."""
    ratios = []
    async with Crowd(own.address) as own_crowd, RelayCrowd(relay.address) as relay_crowd:
        turns = {"fricelle": (own, own_crowd), "relay": (relay, relay_crowd)}
        for _, crowd in turns.values():
            await crowd.grow_to(racers)
        for _ in range(rounds):
            costs = {}
            for name, (server, crowd) in turns.items():
                await crowd.prepare_next_races(seconds)
                click.echo(f"Loading process {server.web.pid}", err=True)
                step = await measure(server, crowd, racers, seconds)
                click.echo(f"{name:8}{step}")
                if step.faults:
                    raise click.ClickException("A move or its news was lost.")
                costs[name] = step.cost_us("web")
            ratios.append(costs["fricelle"] / costs["relay"])
    return median(ratios)


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--server", "name", type=click.Choice([*SERVERS]), default="daphne")
@click.option("--racers", type=click.IntRange(4), default=800)
@click.option("--seconds", type=click.FloatRange(2), default=15, help="The length of a turn.")
@click.option("--rounds", type=click.IntRange(1), default=3)
@click.option("--target", type=click.FloatRange(0), default=1.5, help="The highest ratio.")
def main(name: str, racers: int, seconds: float, rounds: int, target: float) -> None:
    """Racers in rooms of four move once a second. Exits with 1 if the target is missed."""
    click.echo(HEADING)
    with SERVERS[name]() as own, relay_server() as relay:
        ratio = uvloop.run(compare(own, relay, racers, seconds, rounds))
    click.echo(f"A move costs {ratio:.2f} × the relay's CPU.")
    if ratio > target:
        raise click.ClickException(f"The target is {target:g} ×.")


if __name__ == "__main__":
    main()
