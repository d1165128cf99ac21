"""One request or one archived game, timed in this process."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from functools import cache
from time import perf_counter, process_time
from typing import Any
from unittest.mock import patch

from django.db import connection, transaction
from django.test import Client
from msgspec.structs import replace

from bench.boards.figures import Sample
from bench.boards.population import HEAVY_PLAYER, TODAY, deal_of
from bench.boards.routes import routes
from games.archive.writing import archive, insert_race
from games.freecell.deals import deal
from games.models import Daily, DailyAttempt
from games.race.calendar import ONE_DAY, to_milliseconds
from games.race.endings import GameEnded
from games.race.kinds import Kind
from games.race.options import Options
from games.race.seats import GameStatus, Progress
from games.race.state import DealChoice, RaceState
from games.rooms.creating import first_lobby
from games.store import clock
from server.accounts.models import Player

_routes = cache(routes)


def route_names() -> list[str]:
    return list(_routes())


def time_request(name: str) -> Sample:
    return time_path(*_routes()[name])


def time_path(path: str, viewer_id: str | None, day: date) -> Sample:
    """Through all the middleware. As in the server, a request has to get a connection."""
    client = _client(viewer_id)
    connection.close()

    def request() -> None:
        response = client.get(path)
        if response.status_code != 200:
            raise RuntimeError(f"{path} answered with {response.status_code}.")

    with patch.object(clock, "now", lambda: late_on(day)):
        return time_work(request)


@transaction.atomic
def time_archiving(*, is_heavy: bool, is_daily: bool) -> Sample:
    """What the worker does for a win, short of the commit: the data must stay as it is."""
    player = Player.objects.get(pk=HEAVY_PLAYER) if is_heavy else Player.objects.create_guest()
    race = _won_race(player, Kind.DAILY if is_daily else Kind.SOLO)
    insert_race(race)
    if is_daily:
        daily = Daily.objects.create(day=str(race.choice.day), deal=race.deal)
        DailyAttempt.objects.create(daily=daily, player=player, race_id=race.code)
    sample = time_work(lambda: archive(GameEnded(race, race.seats[0], [])))
    transaction.set_rollback(True)
    return sample


def _won_race(player: Player, kind: Kind) -> RaceState:
    day = TODAY + ONE_DAY
    now, number = late_on(day), deal_of(day)
    choice = DealChoice(number, day=day if kind is Kind.DAILY else None)
    race = first_lobby(player, kind, Options(countdown_s=0), choice, now).start()
    won = Progress(deal(number), GameStatus.WON, moves=50, at_ms=200_000)
    progress = {race.seats[0].game_id: won}
    return replace(race, code="000000", progress=progress, now=now + won.at_ms)


def time_work(work: Callable[[], object]) -> Sample:
    queries = 0

    def count(execute: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*arguments)

    with connection.execute_wrapper(count), _without_collections():
        began, cpu_s = perf_counter(), process_time()
        work()
        return Sample((perf_counter() - began) * 1000, (process_time() - cpu_s) * 1000, queries)


@contextmanager
def _without_collections() -> Iterator[None]:
    """The web process collects garbage between requests."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@cache
def _client(viewer_id: str | None) -> Client:
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    if viewer_id:
        client.force_login(Player.objects.get(pk=viewer_id))
    return client


def late_on(day: date) -> int:
    return to_milliseconds(datetime.combine(day, time(23, 30), UTC))


def time_page(path: str) -> Sample:
    return time_path(path, HEAVY_PLAYER, TODAY)
