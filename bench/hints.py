"""`python -m bench.hints`: how long help takes, and whom a flood of it delays."""

import itertools
import json
import random
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from statistics import median, quantiles
from typing import Any
from uuid import uuid4

import click
from websockets.sync.client import connect

from bench.races import SOLUTIONS, RefusedError, create_players, get, post
from bench.servers import real_server
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.play import Play
from games.freecell.rules import Rules
from games.race.options import MIN_TIME_LIMIT_S

FLOODERS = 48
MOVE_S = 0.05
# Proving it lost takes the solver's whole attention.
LOST_DEAL = 11982


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option("--games", type=click.IntRange(2), default=60, help="Deals to ask about.")
def main(games: int) -> None:
    """Time hints and reviews that are not cached, then moves beside a flood of them.

    Exits with 1 if a target is missed.
    """
    with real_server(FRICELLE_SOLVER="on", FRICELLE_POOL_DEALS="0") as server:
        address = server.address
        [token] = create_players(address, 1)
        lost_game = ended_game(address, token, LOST_DEAL, [])
        _until(lambda: post(address, f"/games/{lost_game}/outlook"))
        help_ms = _time_help(address, token, games)
        quiet = _time_racing(address)
        with _flood(lambda _: get(address, f"/games/{lost_game}")):
            read = _time_racing(address)
        with _flood(partial(_ask_anew, address, lost_game)) as outcomes:
            asked = _time_racing(address)
    click.echo(f"{'Beside':24}{'nothing':>10}{'readings':>10}{'questions':>10}{'ratio':>8}")
    for name in quiet:
        figures = "".join(f"{each[name]:7.1f} ms" for each in (quiet, read, asked))
        click.echo(f"{name:24}{figures}{asked[name] / read[name]:8.1f}")
    click.echo(f"The flood's questions: {dict(outcomes)}")
    is_slow = max(help_ms["verdict"]) > 3000 or max(help_ms["whole review"]) > 5000
    if is_slow or _p95(help_ms["hint"]) > 200:
        raise click.ClickException(
            "The targets: 200 ms at p95 for a hint, 3 s for a verdict and 5 s for a whole review."
        )


def _time_help(address: str, token: str, games: int) -> dict[str, list[float]]:
    times_ms: dict[str, list[float]] = defaultdict(list)
    verdicts: Counter[str] = Counter()

    def timed(name: str, call: Callable[[], Any]) -> None:
        began = time.perf_counter()
        answer = call()
        times_ms[name].append((time.perf_counter() - began) * 1000)
        verdicts[f"{name} {answer.get('verdict')}"] += "verdict" in answer

    for number in range(1, games + 1):
        line = _careless_line(number, 30, random.Random(number))
        game = f"/games/{ended_game(address, token, number, line)}"
        timed("reading a game", partial(get, address, game))
        # Early positions are the hardest, since most is left to do.
        for made in sorted({min(made, len(line)) for made in (0, 2, 4, 8, 16)}):
            timed("hint", partial(post, address, f"{game}/hint", line=line[:made]))
        timed("verdict", partial(get, address, f"{game}/verdict"))
    # Without autoplay, these wins have a hundred moves or more.
    for row in map(json.loads, SOLUTIONS.read_text().splitlines()):
        line, variant = row["without_autoplay"], row["variant"]
        won = {"deal": row["deal"], "variant": variant, "autoplay": False, "actions": line}
        game = f"/games/{post(address, '/games', token, key=uuid4().hex, **won)['id']}"
        timed("whole review", partial(get, address, f"{game}/review"))
        verdicts["most moves"] = max(verdicts["most moves"], len(line))
    baseline_ms = median(times_ms["reading a game"])
    for name, each in times_ms.items():
        click.echo(
            f"{name:16}{len(each):5} times: p50 {median(each):6.0f} ms, p95 {_p95(each):6.0f} ms "
            f"({_p95(each) / baseline_ms:.0f} × a reading), most {max(each):6.0f} ms"
        )
    click.echo(f"Verdicts: {dict(+verdicts)}")
    return times_ms


def _time_racing(address: str) -> dict[str, float]:
    rows = map(json.loads, SOLUTIONS.read_text().splitlines())
    acks_ms: list[float] = []
    archived_ms, closed_ms = [], []
    for row in itertools.islice((row for row in rows if row["variant"] == "freecell"), 3):
        [token] = create_players(address, 1)
        game = ended_game(address, token, row["deal"], row["with_autoplay"], acks_ms)
        archived_ms.append(_ms_until_archived(address, token, game))
        # Nobody looks at this race, so only the worker can close it.
        code = post(address, "/races", token, countdown_s=0, time_limit_s=MIN_TIME_LIMIT_S)["code"]
        [seat] = post(address, f"/races/{code}/start", token)["seats"]
        time.sleep(MIN_TIME_LIMIT_S)
        closed_ms.append(_ms_until_archived(address, token, seat["game"]))
    return {
        "ack, p50": median(acks_ms),
        "ack, p95": _p95(acks_ms),
        "win to archive": median(archived_ms),
        "deadline to archive": median(closed_ms),
    }


def _ms_until_archived(address: str, token: str, game: str) -> float:
    began = time.perf_counter()
    path = f"/players/{get(address, '/players/me', token)['id']}/games"
    _until(lambda: any(row["id"] == game for row in get(address, path)["results"]))
    return (time.perf_counter() - began) * 1000


@contextmanager
def _flood(request: Callable[[random.Random], object]) -> Iterator[Counter[str]]:
    """Keep making `request` from more callers than the solver's queues have room for."""
    stop, outcomes = threading.Event(), Counter[str]()

    def ask(seed: int) -> None:
        chance = random.Random(seed)
        while not stop.is_set():
            try:
                request(chance)
                outcomes["answered"] += 1
            except RefusedError:
                outcomes["refused"] += 1
            stop.wait(chance.uniform(0.5, 1.5))

    askers = [threading.Thread(target=ask, args=(seed,)) for seed in range(FLOODERS)]
    for asker in askers:
        asker.start()
    try:
        yield outcomes
    finally:
        stop.set()
        for asker in askers:
            asker.join()


def _ask_anew(address: str, game: str, chance: random.Random) -> None:
    route = chance.choice(["hint", "hint", "hint", "way-back"])
    post(address, f"/games/{game}/{route}", line=_careless_line(LOST_DEAL, 3, chance))


def ended_game(
    address: str, token: str, number: int, line: Sequence[str], acks_ms: list[float] | None = None
) -> str:
    """Play a line in a new game, and return the game's id.

    With `acks_ms` the line must win, and its moves are paced and timed. Otherwise the game ends in
    resigning.
    """
    code = post(address, "/races", token, deal=number, countdown_s=0)["code"]
    game: str = post(address, f"/races/{code}/start", token)["seats"][0]["game"]
    actions = [{"type": "move", "move": move} for move in line]
    headers = {"Authorization": f"Bearer {token}"}
    with connect(
        f"ws://{address}/ws/v1/races/{code}", additional_headers=headers, proxy=None
    ) as ws:
        for seq, action in enumerate(actions + [{"type": "resign"}] * (acks_ms is None), 1):
            if acks_ms is not None:
                time.sleep(MOVE_S)
            began = time.perf_counter()
            ws.send(json.dumps({**action, "seq": seq}))
            while json.loads(ws.recv(60))["type"] != "ack":
                pass
            if acks_ms is not None:
                acks_ms.append((time.perf_counter() - began) * 1000)
    return game


def _careless_line(number: int, length: int, chance: random.Random) -> list[str]:
    play = Play(Rules(), deal(number))
    moves: list[Move]
    while play.moves < length and (moves := list(play.rules.legal_moves(play.board))):
        play = play.move(chance.choice(moves))
    return [str(move) for move in play.line]


def _until(condition: Callable[[], object], timeout_s: float = 120) -> None:
    deadline = time.monotonic() + timeout_s
    while time.monotonic() < deadline:
        with suppress(RefusedError):
            if condition():
                return
        time.sleep(0.02)
    raise click.ClickException(f"The server did not answer within {timeout_s} s.")


def _p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    main()
