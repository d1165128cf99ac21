"""Setting up players and races through the HTTP API, before anything is measured."""

import http.client
import itertools
import json
import random
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any

from server.data_directory import SOURCE_ROOT

SOLUTIONS = SOURCE_ROOT / "tests" / "reference" / "solutions.jsonl"


@dataclass(frozen=True)
class SeatPlan:
    """What one socket is to play, and the games of its room, whose endings it must be sent."""

    code: str
    token: str
    line: Sequence[str]
    games: Sequence[str]


def create_players(address: str, count: int) -> list[str]:
    """Create guests, and return their tokens."""
    return [post(address, "/players")["token"] for _ in range(count)]


def start_races(address: str, tokens: Sequence[str], room_size: int) -> list[SeatPlan]:
    solutions, plans = itertools.cycle(_solutions()), []
    for first in range(0, len(tokens), room_size):
        plans += start_race(address, tokens[first : first + room_size], next(solutions))
    return plans


def start_race(address: str, tokens: Sequence[str], solution: Any = None) -> list[SeatPlan]:
    """Seat the players in a race that the first of them hosts, and start it."""
    host, *guests = tokens
    solution = solution or any_solution()
    race = post(address, "/races", host, deal=solution["deal"], countdown_s=0)
    for guest in guests:
        race = post(address, f"/races/{race['code']}/join", guest)
    post(address, f"/races/{race['code']}/start", host)
    games = [seat["game"] for seat in race["seats"]]
    return [SeatPlan(race["code"], token, solution["with_autoplay"], games) for token in tokens]


def any_solution() -> Any:
    return random.choice(_solutions())


@cache
def _solutions() -> list[Any]:
    rows = map(json.loads, SOLUTIONS.read_text().splitlines())
    return [row for row in rows if row["variant"] == "freecell"]


class RefusedError(RuntimeError):
    pass


def post(address: str, path: str, token: str | None = None, **body: object) -> Any:
    return _call(address, "POST", path, token, json.dumps(body))


def get(address: str, path: str, token: str | None = None) -> Any:
    return _call(address, "GET", path, token, None)


def _call(address: str, method: str, path: str, token: str | None, body: str | None) -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with closing(http.client.HTTPConnection(address, timeout=60)) as connection:
        connection.request(method, f"/api/v1{path}", body, headers)
        response = connection.getresponse()
        content = response.read().decode()
    if response.status >= http.client.BAD_REQUEST:
        raise RefusedError(f"{method} {path} was answered with {response.status}: {content}")
    return json.loads(content)
