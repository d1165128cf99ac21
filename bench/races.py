"""Setting up players and races through the HTTP API, before anything is measured."""

import http.client
import itertools
import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from server.data_directory import SOURCE_ROOT

SOLUTIONS = SOURCE_ROOT / "tests" / "reference" / "solutions.jsonl"


@dataclass(frozen=True)
class Part:
    """What one socket is to play, and the games of its room, whose endings it must hear of."""

    code: str
    token: str
    line: Sequence[str]
    games: Sequence[str]


def create_players(address: str, count: int) -> list[str]:
    """Return their tokens."""
    return [post(address, "/players")["token"] for _ in range(count)]


def start_races(address: str, tokens: Sequence[str], room_size: int) -> list[Part]:
    rows = map(json.loads, SOLUTIONS.read_text().splitlines())
    solutions = itertools.cycle(row for row in rows if row["variant"] == "freecell")
    rooms = (tokens[first : first + room_size] for first in range(0, len(tokens), room_size))
    return [
        part
        for room, solution in zip(rooms, solutions, strict=False)
        for part in _start_race(address, room, solution["deal"], solution["with_autoplay"])
    ]


def _start_race(address: str, tokens: Sequence[str], deal: int, line: list[str]) -> list[Part]:
    host, *guests = tokens
    code = post(address, "/races", host, deal=deal, countdown_s=0)["code"]
    for guest in guests:
        post(address, f"/races/{code}/join", guest)
    games = [seat["game"] for seat in post(address, f"/races/{code}/start", host)["seats"]]
    return [Part(code, token, line, games) for token in tokens]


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
