"""`python -m bench.memory`: what idle and flooding sockets, and games, take up."""

import asyncio
import threading
from collections.abc import Sequence
from contextlib import suppress
from socket import create_connection

import click
from websockets.frames import Opcode

from bench.delivery import RaceInbox
from bench.paced import ROOM_SIZE, Measurements, Racer
from bench.races import SeatPlan, create_players, start_races
from bench.raw_socket import RawSocket, frame, handshake
from bench.servers import Server, echo_server, real_server

KB, MB = 1000, 1_000_000
SOCKET_TARGET = 40 * KB
FLOOD_TARGET = 8 * MB
WARM_UP = 200
FLOODS = {
    "1 MB frames": frame(b"x" * MB),
    "4 KB frames": frame(b"x" * 4000) * 10,
    "control frames": frame(b"", Opcode.PING) * 1000,
    "pings": frame(b'{"type":"ping"}') * 100,
    "refused moves": frame(b'{"type":"move","seq":9,"move":"1a"}') * 100,
}
GIVE_UP_AFTER_BYTES = 100 * MB
TIMEOUT_S = 60


async def bytes_per_idle_socket(server: Server, plans: Sequence[SeatPlan]) -> float:
    """Return how much the process grows for each idle socket.

    The first few are left out, since they also pay for imports, threads and caches.
    """
    sockets, sizes = [], []
    for batch in (plans[:WARM_UP], plans[WARM_UP:]):
        for plan in batch:
            answered = asyncio.Event()
            sockets.append(RawSocket(lambda _, answered=answered: answered.set()))  # type: ignore[misc]
            await sockets[-1].open(server.address, plan)
            sockets[-1].send(type="ping")
            await asyncio.wait_for(answered.wait(), TIMEOUT_S)
        await asyncio.to_thread(server.settle)
        sizes.append(server.rss())
    if any(socket.closed.is_set() for socket in sockets):
        raise click.ClickException("An idle socket was closed.")
    for socket in sockets:
        socket.close()
    return (sizes[1] - sizes[0]) / (len(plans) - WARM_UP)


def growth_until_dropped(server: Server, plan: SeatPlan, chunk: bytes) -> int:
    """Send `chunk` over and over without reading, and return the most that the process grew."""
    server.settle()
    sizes, dropped = [server.rss()], threading.Event()

    def flood() -> None:
        host, port = server.address.split(":")
        with create_connection((host, int(port)), TIMEOUT_S) as connection:
            connection.sendall(handshake(server.address, plan))
            connection.recv(1)
            with suppress(ConnectionError):
                for _ in range(GIVE_UP_AFTER_BYTES // len(chunk)):
                    connection.sendall(chunk)
                return
            dropped.set()

    client = threading.Thread(target=flood)
    client.start()
    while client.is_alive():
        sizes.append(server.rss())
        client.join(0.001)
    if not dropped.is_set():
        raise click.ClickException("A flood was never dropped.")
    return max(sizes) - sizes[0]


async def redis_bytes_per_game(server: Server, tokens: Sequence[str]) -> list[float]:
    """Return a game's size in Redis half-way through, and when it has been archived."""
    before, sizes = server.redis_bytes(), []
    plans = start_races(server.address, tokens, ROOM_SIZE)
    racers = [Racer(RaceInbox(plan), Measurements()) for plan in plans]
    for racer in racers:
        await racer.socket.open(server.address, racer.inbox.plan)
    for extra in (0, 1):
        await asyncio.gather(*(racer.skip((racer.inbox.owed + extra) // 2) for racer in racers))
        await asyncio.to_thread(server.settle)
        sizes.append((server.redis_bytes() - before) / len(racers))
    for racer in racers:
        racer.socket.close()
    return sizes


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--sockets", type=click.IntRange(WARM_UP * 2), default=3000, help="Left idle.")
def main(sockets: int) -> None:
    """Measure idle sockets, floods and games in Redis.

    Exits with 1 if an idle socket takes over 40 KB, or a flooding one over 8 MB.
    """
    growths = []
    # A process each, or one flood would reuse the memory that another had left behind.
    for name, chunk in FLOODS.items():
        with real_server() as server:
            [plan] = start_races(server.address, create_players(server.address, 1), 1)
            growths.append(growth_until_dropped(server, plan, chunk))
        click.echo(f"A client that never reads, and sends {name}: {growths[-1] / MB:.1f} MB")
    with real_server() as server, echo_server() as echo:
        tokens = create_players(server.address, sockets)
        plans = start_races(server.address, tokens, ROOM_SIZE)
        idle, floor = (asyncio.run(bytes_per_idle_socket(each, plans)) for each in (server, echo))
        click.echo(f"An idle socket: {idle / KB:.1f} KB; the echo's: {floor / KB:.1f} KB")
        live, ended = asyncio.run(redis_bytes_per_game(server, tokens[:WARM_UP]))
        click.echo(f"A game in Redis: {live / KB:.1f} KB half-way, {ended / KB:.1f} KB when over")
    if idle > SOCKET_TARGET or max(growths) > FLOOD_TARGET:
        raise click.ClickException(
            "The targets: 40 KB for an idle socket, 8 MB for a flooding one."
        )


if __name__ == "__main__":
    main()
