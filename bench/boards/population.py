"""Four weeks of a busy site, as table rows in the order that they would have been written."""

import json
import string
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import accumulate, count
from random import Random
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Model

from games.archive.formats import write_history
from games.freecell.deals import deal
from games.freecell.rules import Variant
from games.models import Daily, DailyAttempt, Game, Race
from games.race.codes import CODE_ALPHABET, CODE_LENGTH
from games.race.kinds import Kind
from games.race.seats import GameStatus
from leaderboard.models import RatedRace, RatingChange
from leaderboard.skill import Finish, Skill, rate
from server.accounts.ids import ID_LENGTH
from server.accounts.models import Player

TODAY = date(2026, 6, 28)
DAYS = [TODAY.replace(day=day) for day in range(1, TODAY.day + 1)]
GAMES_A_PLAYER = 10
HEAVY_PLAYER = "HeavyPlayer0"
# A hundred a day. It is what one person can play, so it does not grow with the site.
HEAVY_PLAYERS_GAMES = 3000

Tables: TypeAlias = dict[type[Model], list[dict[str, Any]]]

_BOARD = json.dumps(deal(1).to_data())
_HISTORY = json.dumps(write_history([]))
_VARIANTS = [Variant.FREECELL] * 18 + [Variant.BAKERS, Variant.RELAXED]
_CIRCLE = 12


class Plan(NamedTuple):
    """A race about to be played. Players are numbered."""

    kind: Kind
    players: list[int]
    deal: int
    variant: Variant = Variant.FREECELL
    day: date | None = None
    typed: bool = False
    rated: bool = False


def deal_of(day: date) -> int:
    return 1_000_000 + day.day


class Population:
    """Everyone plays today's daily. Nine times as many games came before, most of them by a few."""

    def __init__(self, players: int) -> None:
        self._random = random = Random(players)
        self._ids = [HEAVY_PLAYER, *(self._new_id() for _ in range(players - 1))]
        self._paces = [random.lognormvariate(0, 0.4) for _ in self._ids]
        self._earlier_games = players * (GAMES_A_PLAYER - 1)
        others = [min(random.lognormvariate(0, 1.4), 200) for _ in range(players - 1)]
        share = min(HEAVY_PLAYERS_GAMES / self._earlier_games, 0.1)
        # Races that others host bring the rest of the heavy player's games.
        self._keenness = list(accumulate([1.25 * share * sum(others), *others]))
        self._seen: set[tuple[int, int]] = set()
        self._skills: dict[tuple[int, Variant], Skill] = defaultdict(Skill)
        self._race_numbers, self._ledger_numbers = count(1), count(1)
        self._tables: Tables = defaultdict(list)

    def batches(self) -> Iterator[Tables]:
        yield {
            Player: [self._player(number) for number in range(len(self._ids))],
            Daily: [{"day": str(day), "deal": deal_of(day)} for day in DAYS],
        }
        games_a_day, extra = divmod(self._earlier_games, len(DAYS) - 1)
        for index, day in enumerate(DAYS[:-1]):
            yield self._play(day, list(self._plans(day, games_a_day + (index < extra))))
        everyone = self._random.sample(range(len(self._ids)), len(self._ids))
        yield self._play(
            TODAY, [Plan(Kind.DAILY, [p], deal_of(TODAY), day=TODAY) for p in everyone]
        )

    def _player(self, number: int) -> dict[str, Any]:
        name = f"Player {number}"
        username = name if number % 4 == 0 else None
        return {
            **dict.fromkeys(("username", "case_key", "look_key"), username),
            **dict.fromkeys(("hidden_name", "email"), ""),
            **dict.fromkeys(("is_staff", "is_superuser"), False),
            **dict.fromkeys(("created_at", "last_visit"), f"{DAYS[0]} 00:00:00"),
            "id": self._ids[number],
            "name": name,
            "password": "!",
            "is_active": True,
        }

    def _plans(self, day: date, games: int) -> Iterator[Plan]:
        attempted: set[int] = set()
        while games:
            host = self._someone()
            if host not in attempted and self._random.random() < 0.4:
                attempted.add(host)
                plan = Plan(Kind.DAILY, [host], deal_of(day), day=day)
            else:
                plan = self._other_plan(host, most_seats=games)
            games -= len(plan.players)
            yield plan

    def _other_plan(self, host: int, most_seats: int) -> Plan:
        random = self._random
        chance = random.random()
        number, variant = random.randint(1, 1_000_000), random.choice(_VARIANTS)
        if chance > 0.8 and most_seats > 1:
            players = {host}
            seats = min(most_seats, random.choice([2, 2, 2, 3, 4]))
            while len(players) < seats:
                friend = (host + random.randint(-_CIRCLE, _CIRCLE)) % len(self._ids)
                players.add(friend if random.random() < 0.7 else self._someone())
            return Plan(Kind.FRIENDS, list(players), number, variant, rated=random.random() < 0.4)
        if chance > 0.55:
            return Plan(Kind.SOLO, [host], int(32_000 ** random.random()), variant, typed=True)
        return Plan(Kind.SOLO, [host], number, variant)

    def _someone(self) -> int:
        return self._random.choices(range(len(self._ids)), cum_weights=self._keenness)[0]

    def _play(self, day: date, plans: list[Plan]) -> Tables:
        self._tables = defaultdict(list)
        for index, plan in enumerate(plans):
            self._race(
                plan, datetime.combine(day, time()) + timedelta(hours=22) * index / len(plans)
            )
        return self._tables

    def _race(self, plan: Plan, start: datetime) -> None:
        code, host = self._new_code(), self._ids[plan.players[0]]
        shared: dict[str, Any] = {
            "deal": plan.deal,
            "variant": plan.variant.value,
            "cells": 4,
            "autoplay": plan.day is not None or self._random.random() < 0.95,
            "day": plan.day and str(plan.day),
            "started_at": str(start),
        }
        games: list[dict[str, Any]] = [
            shared | self._game(plan, player, start) | {"race_id": code, "seat": seat}
            for seat, player in enumerate(plan.players)
        ]
        outcomes = [(-game["home"], game["time_ms"] or 0) for game in games]
        for game, outcome in zip(games, outcomes, strict=True):
            game["place"] = 1 + sum(other < outcome for other in outcomes)
        self._tables[Race].append(
            {
                **shared,
                "code": code,
                "kind": plan.kind.value,
                "host_id": host,
                "typed_by_id": host if plan.typed else None,
                "options": json.dumps({"variant": shared["variant"], "rated": plan.rated}),
                "rated": plan.rated,
                "created_at": shared["started_at"],
                "finished_at": max(game["ended_at"] for game in games),
            }
        )
        self._tables[Game] += games
        if plan.kind is Kind.DAILY:
            attempt = {"daily_id": shared["day"], "player_id": host, "race_id": code}
            self._tables[DailyAttempt].append(attempt)
        if plan.rated:
            self._rate(plan, code, games)

    def _game(self, plan: Plan, player: int, start: datetime) -> dict[str, Any]:
        random = self._random
        is_won = random.random() < (0.97 if plan.day else 0.8) or (player, plan.day) == (0, TODAY)
        is_flagged = is_won and player != 0 and random.random() < 0.005
        usual_ms = 240_000 * self._paces[player] * random.lognormvariate(0, 0.35)
        lasted_ms = random.randint(2000, 4999) if is_flagged else min(int(usual_ms), 3_600_000)
        is_first_sight = not plan.typed and (player, plan.deal) not in self._seen
        self._seen.add((player, plan.deal))
        return {
            "id": self._new_id(),
            "player_id": self._ids[player],
            "delay_ms": 0,
            "status": (GameStatus.WON if is_won else GameStatus.RESIGNED).value,
            "time_ms": lasted_ms if is_won else None,
            "moves": int(random.triangular(35, 90, 50)),
            "undos": 0,
            "home": 52 if is_won else random.randrange(30),
            "first_sight": is_first_sight,
            "flagged": is_flagged,
            "has_rivals": plan.kind is Kind.FRIENDS,
            "ended_at": str(start + timedelta(milliseconds=lasted_ms)),
            "board": _BOARD,
            "history": _HISTORY,
        }

    def _rate(self, plan: Plan, code: str, games: list[dict[str, Any]]) -> None:
        seats = sorted(zip(plan.players, games, strict=True), key=lambda seat: self._ids[seat[0]])
        fair = {p: game for p, game in seats if game["first_sight"] and not game["flagged"]}
        if len(fair) < 2:
            return
        number = next(self._ledger_numbers)
        self._tables[RatedRace].append({"number": number, "race_id": code})
        before = [self._skills[player, plan.variant] for player in fair]
        after = rate(
            before, [Finish(game["place"], game["time_ms"] is not None) for game in fair.values()]
        )
        for (player, game), old, new in zip(fair.items(), before, after, strict=True):
            self._skills[player, plan.variant] = new
            line = {name: game[name] for name in ("player_id", "variant", "place")}
            self._tables[RatingChange].append(
                line
                | new._asdict()
                | {"entry_id": number, "game_id": game["id"], "mu_before": old.mu}
            )

    def _new_id(self) -> str:
        return "".join(self._random.choices(string.ascii_letters + string.digits, k=ID_LENGTH))

    def _new_code(self) -> str:
        """Scattered like random ones, but never twice the same: the factor is prime to the base."""
        number, base = next(self._race_numbers) * 150_887_549, len(CODE_ALPHABET)
        return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
