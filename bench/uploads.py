"""`python -m bench.uploads`: what a whole game costs to store, and whom that delays."""

import threading
import time
from statistics import median, quantiles
from uuid import uuid4

import click

from bench.hints import ended_game
from bench.races import any_solution, create_players, post
from bench.servers import real_server
from games.race.history import MAX_ACTIONS

ROUNDS = 7


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Time uploads of three lengths, and then a game's acks while the longest keep coming."""
    with real_server() as server:
        address = server.address
        uploader, racer = create_players(address, 2)

        def upload_ms(length: int) -> float:
            actions = ["5a", "undo"] * (length // 2) + ["resign"]
            began = time.perf_counter()
            post(address, "/games", uploader, key=uuid4().hex, deal=1, actions=actions)
            return (time.perf_counter() - began) * 1000

        def report_acks(beside: str) -> None:
            solution, acks_ms = any_solution(), list[float]()
            for _ in range(2):
                ended_game(address, racer, solution["deal"], solution["with_autoplay"], acks_ms)
            p95 = quantiles(acks_ms, n=20)[-1]
            click.echo(
                f"Acks beside {beside}: p50 {median(acks_ms):.1f} ms, p95 {p95:.1f} ms, "
                f"most {max(acks_ms):.1f} ms"
            )

        for length in MAX_ACTIONS // 100, MAX_ACTIONS // 10, MAX_ACTIONS:
            click.echo(
                f"{length:6} actions: {median(upload_ms(length) for _ in range(ROUNDS)):.0f} ms"
            )
        report_acks("nothing")
        stop = threading.Event()

        def keep_uploading() -> None:
            while not stop.is_set():
                upload_ms(MAX_ACTIONS)

        flood = threading.Thread(target=keep_uploading)
        flood.start()
        try:
            report_acks("the longest uploads, without pause")
        finally:
            stop.set()
            flood.join()


if __name__ == "__main__":
    main()
