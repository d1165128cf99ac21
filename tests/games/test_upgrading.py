"""What the released version had stored in SQL and Redis opens whole, and play goes on."""

import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from games.models import Game
from games.store import clock
from games.store.connections import client
from leaderboard.models import RatingChange, Standing
from server.accounts.models import Player
from tests.support.accounts import player_in, sign_in
from tests.support.api import Caller
from tests.support.engine import play, run_worker
from tests.support.reference import solution

LINES = (Path(__file__).parents[1] / "released" / "be6f3f0.jsonl").read_text().splitlines()
HEAD = json.loads(LINES[0])
RACES = HEAD["races"]
RELEASED = [
    ("accounts", "0003_bots"),
    ("games", "0003_race_nights"),
    ("leaderboard", "0001_initial"),
]
LINE = solution()


@transaction.atomic
def load_rows(get_model):
    for row in (each for each in map(json.loads, LINES) if "model" in each):
        model = get_model(row["model"])
        values = {
            field.attname: row["fields"][field.name]
            for field in model._meta.concrete_fields
            if field.name in row["fields"]
        }
        # The parts of a composite key are among the fields.
        key = {} if isinstance(row["pk"], list) else {"pk": row["pk"]}
        model.objects.create(**key, **values)


def load_keys():
    """Every time of day in them is moved up to now, so that no race has run out of time."""
    age_ms = clock.now() - HEAD["written_at"]
    redis = client()
    for line in (each for each in LINES if each.startswith('{"key"')):
        entry = json.loads(re.sub(r"\b1\d{12}\b", lambda ms: str(int(ms[0]) + age_ms), line))
        key, value = settings.REDIS_PREFIX + entry["key"], entry["value"]
        match entry["type"]:
            case "string":
                redis.set(key, value)
            case "hash":
                redis.hset(key, mapping=value)
            case "list":
                redis.rpush(key, *value)
            case "zset":
                redis.zadd(key, value)
            case "stream":
                for fields in value:
                    redis.xadd(key, fields)


@pytest.fixture
def bo(transactional_db, storage):
    """A caller with the guest's old token, on the released data once it has been migrated."""
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(RELEASED)
        load_rows(executor.loader.project_state(RELEASED).apps.get_model)
    finally:
        call_command("migrate", verbosity=0)
    load_keys()
    return Caller(HEAD["bos_token"], Player.objects.get(name="Bo"))


def test_players_results_and_boards_are_as_they_were(bo, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    browser, ann = Client(), Player.objects.get(name="Ann")
    sign_in(browser, "ANN")
    assert (player_in(browser), bo.get("/players/me").json()["name"]) == (ann.pk, "Bo")

    race = bo.get(f"/races/{RACES['archived']}").json()
    results = [(seat["player"]["name"], seat["status"], seat["place"]) for seat in race["seats"]]
    assert results == [("Ann", "won", 1), ("Bo", "resigned", 2)]
    game = bo.get(f"/games/{race['seats'][0]['game']}").json()
    assert (game["line"], game["timed"], race["interrupted"]) == (LINE, True, False)
    for page in f"/r/{race['code']}/replay", f"/replay/{game['id']}", f"/players/{ann.pk}":
        assert "Ann" in browser.get(page).text

    def boards():
        rows = Standing.objects.values_list("board", "player", "views", "score", "game")
        return set(rows), list(RatingChange.objects.order_by("pk").values())

    before = boards()
    call_command("rebuild_leaderboards", verbosity=0)
    assert boards() == before
    board = bo.get("/leaderboards/deals/freecell/1").json()["results"]
    assert [(row["game"], row["time_ms"]) for row in board] == [(game["id"], game["time_ms"])]


def test_play_goes_on_where_it_was(bo):
    ann = Player.objects.get(name="Ann")
    game_id = play(RACES["half_played"], ann, LINE[40:])
    daily_id = play(RACES["daily"], bo.player, ["undo", "resign"])
    run_worker()
    assert [move for _, move in Game.objects.get(pk=game_id).history["actions"]] == LINE
    assert Game.objects.get(pk=daily_id).race.daily_attempt.player == bo.player
    unarchived = Game.objects.get(race=RACES["unarchived"])
    assert (unarchived.moves, unarchived.undos, unarchived.place) == (1, 1, 1)

    lobby = bo.get(f"/races/{RACES['lobby']}").json()
    assert (lobby["status"], lobby["variant"], len(lobby["seats"])) == ("lobby", "bakers", 2)
    latest = bo.get(f"/races/{RACES['series']}/latest").json()
    series = latest["series"]
    assert (latest["code"], latest["status"], series["round"]) == (RACES["break"], "lobby", 2)
    assert [(row["player"]["name"], row["wins"]) for row in series["standings"]] == [
        ("Bo", 1),
        ("Ann", 0),
    ]
