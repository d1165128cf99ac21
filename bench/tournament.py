"""A hall behind one address plays a tournament, with the rate limits on."""

import asyncio
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import click
import orjson

from bench import races
from bench.hall import Attendee, data_in
from bench.servers import Server, real_server
from server.web.tuning import allow_many_sockets

# People arrive over minutes, so only a few are joining at any moment.
JOINING_AT_ONCE = 8
ARCHIVE_PATIENCE_S = 120
MOST_COST = 2


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--players", type=click.IntRange(2), default=1000)
@click.option("--within", type=click.FloatRange(0), default=10, help="Seconds in which all start.")
@click.option("--pause", type=click.FloatRange(0.2), default=2, help="Seconds between moves.")
@click.option("--rounds", type=click.IntRange(2), default=40, help="Requests to each page.")
def main(players: int, within: float, pause: float, rounds: int) -> None:
    """Start a tournament's deal for everyone at once, play it out, and then time its pages.

    The same people win the daily, whose board is the measure. Exits with 1 if anything is lost,
    or if a page costs more than twice as much as that board.
    """
    allow_many_sockets()
    with real_server(FRICELLE_RATE_LIMITS="on") as server:
        failures = asyncio.run(_measure(server, players, within, pause, rounds))
    click.echo("Load average: {:.1f}, {:.1f}, {:.1f}".format(*os.getloadavg()))
    if failures:
        raise click.ClickException("\n".join(failures))


async def _measure(
    server: Server, players: int, within_s: float, pause_s: float, rounds: int
) -> list[str]:
    solution, today = races.any_solution(), datetime.now(UTC).date()
    line, page = solution["with_autoplay"], _prepare(server, solution["deal"], str(today))
    people = [Attendee(server.address) for _ in range(players)]
    waits_s: list[float] = []
    joining = asyncio.Semaphore(JOINING_AT_ONCE)

    async def join(index: int, person: Attendee) -> None:
        async with joining:
            await person.get(page)
            await person.post(f"{page}/play", name=f"Player {index}")

    async def play_tournament(index: int, person: Attendee) -> None:
        await asyncio.sleep(within_s * index / players)
        pressed_at = time.monotonic()
        table = await person.post(f"{page}/play", deal=1)
        waits_s.append(time.monotonic() - pressed_at)
        code = data_in(table, "snapshot")["race"]["code"]
        asks = [f"/api/v1/races/{code}/ghosts"] * data_in(table, "tournament")["may_have_ghosts"]
        await asyncio.gather(*map(person.get, asks), person.play(code, line, pause_s))

    async def play_daily(index: int, person: Attendee) -> None:
        async with joining:
            race = orjson.loads(await person.post("/api/v1/daily/attempt"))
        # Long enough for the win not to be flagged.
        await asyncio.sleep(len(line) / 5)
        async with joining:
            await person.play(race["code"], line, pause_s=0)

    if failures := await _everyone(people, join) or await _everyone(people, play_tournament):
        return failures
    ended_at = time.monotonic()
    wins = await _await_rows(people[0], f"/api/v1{page}/standings", players)
    click.echo(
        f"{players:,} pressed Play within {within_s:g} s. Their cards came after "
        f"{median(waits_s):.1f} s, p95 {quantiles(waits_s, n=20)[-1]:.1f} s, "
        f"at most {max(waits_s):.1f} s."
    )
    click.echo(
        f"{len(wins):,} wins were in the standings {time.monotonic() - ended_at:.1f} s after the "
        f"last. For {len(line) * pause_s:.1f} s of play they show a median of "
        f"{median(row['total_ms'] for row in wins) / 1000:.1f} s, "
        f"at most {wins[-1]['total_ms'] / 1000:.1f} s."
    )
    if len(wins) < players:
        failures.append(f"{players - len(wins)} wins are missing from the standings.")

    board = f"/leaderboards/daily/{today}"
    if faults := await _everyone(people, play_daily):
        return failures + faults
    await _await_rows(people[0], f"/api/v1{board}", players)
    server.settle()
    pages = {
        board: {
            "the tournament": page,
            "its big screen": f"{page}/screen",
            "a deal's results": f"{page}/deals/1",
            "the list": "/tournaments",
        },
        f"/api/v1{board}": {"the standings in the API": f"/api/v1{page}/standings"},
    }
    for measure, paths in pages.items():
        failures += await _compare(people[players // 2], measure, paths, rounds)
    return failures


def _prepare(server: Server, deal: int, day: str) -> str:
    """Make a tournament, put it and the daily on a deal with a known line, and return its page."""
    (token,) = races.create_players(server.address, 1)
    plan = {"name": "Hall", "deals": 1, "duration_s": 7200, "time_limit_s": 1800}
    made = races.post(server.address, "/tournaments", token, **plan)
    file = Path(server.web.environ()["FRICELLE_DATA"]) / "fricelle.sqlite3"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE tournaments_tournament SET secret_deals = ?", [f"[{deal}]"])
        database.execute("INSERT INTO games_daily (day, deal) VALUES (?, ?)", [day, deal])
    return f"/tournaments/{made['id']}"


async def _everyone(
    people: Sequence[Attendee], act: Callable[[int, Attendee], Awaitable[None]]
) -> list[str]:
    """Let everyone act at once, and return what went wrong."""
    outcomes = await asyncio.gather(*map(act, range(len(people)), people), return_exceptions=True)
    faults = Counter(repr(outcome) for outcome in outcomes if outcome)
    return [f"{act.__name__}: {count} × {fault}" for fault, count in faults.most_common(5)]


async def _await_rows(person: Attendee, path: str, count: int) -> list[Any]:
    """A board's rows, once there are so many or the worker has had time enough."""
    deadline = time.monotonic() + ARCHIVE_PATIENCE_S
    while True:
        rows, following = [], path
        while following:
            answer = orjson.loads(await person.get(following))
            rows += answer["results"]
            following = (answer["next"] or "").removeprefix(f"http://{person.address}")
        if len(rows) >= count or time.monotonic() > deadline:
            return rows
        await asyncio.sleep(1)


async def _compare(person: Attendee, measure: str, paths: dict[str, str], rounds: int) -> list[str]:
    """Time the pages in turns with the one that they are measured by. Returns those too dear."""
    times_ms: dict[str, list[float]] = {path: [] for path in (measure, *paths.values())}
    for _ in range(rounds):
        for path, taken in times_ms.items():
            began = time.perf_counter()
            await person.get(path)
            taken.append((time.perf_counter() - began) * 1000)
    base_ms, failures = median(times_ms[measure]), []
    click.echo(f"{measure}: {base_ms:.1f} ms")
    for name, path in paths.items():
        cost_ms = median(times_ms[path])
        click.echo(f"  {name}: {cost_ms:.1f} ms, {cost_ms / base_ms:.2f} ×")
        if cost_ms > MOST_COST * base_ms:
            failures.append(f"{name} costs more than {MOST_COST} × the daily's board.")
    return failures


if __name__ == "__main__":
    main()
