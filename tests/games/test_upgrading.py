"""What the released version had stored in SQL and Redis opens whole, and play goes on."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import chain, count
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from redis.connection import AbstractConnection

from games.models import Game, Race, Room
from games.store import clock
from games.store.connections import client
from games.upgrading import convert_old_keys
from leaderboard.models import RatingChange, Standing
from server.accounts.models import Player
from tests.support.accounts import player_in, sign_in
from tests.support.api import Caller, refusal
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


def load_keys(stopped_ms=0):
    """Every time of day in them is moved up to now, so that no race has run out of time."""
    age_ms = clock.now() - HEAD["written_at"] - stopped_ms
    redis = client()
    for key in redis.keys(f"{settings.REDIS_PREFIX}*"):
        redis.delete(key)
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


@cache
def migrated_rows():
    """Migrating takes many seconds, so it is done once, and the rows that it leaves are copied."""
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(RELEASED)
        load_rows(executor.loader.project_state(RELEASED).apps.get_model)
    finally:
        call_command("migrate", verbosity=0)
    ours = (model for model in apps.get_models() if not model.__module__.startswith("django."))
    return [[*model._base_manager.all()] for model in ours]


@pytest.fixture
def released(transactional_db, storage):
    """The released data, with its database migrated but Redis as it was left."""
    tables = deepcopy(migrated_rows())
    with transaction.atomic():
        for row in chain(*tables):
            row.save_base(raw=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    load_keys()


@pytest.fixture
def bo(released):
    """A caller with the guest's old token, once Redis has been converted too."""
    convert_old_keys()
    return Caller(HEAD["bos_token"], Player.objects.get(name="Bo"))


def test_players_results_and_boards_are_as_they_were(bo, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    browser, ann = Client(), Player.objects.get(name="Ann")
    sign_in(browser, "ANN")
    assert (player_in(browser), bo.get("/players/me").json()["name"]) == (ann.pk, "Bo")

    race = bo.get(f"/races/{RACES['archived']}").json()
    results = [(seat["player"]["name"], seat["status"], seat["place"]) for seat in race["seats"]]
    assert results == [("Ann", "won", 1), ("Bo", "resigned", 2)]
    assert (race["rated"], race["autoplay"], race["difficulty"]) == (False, True, None)
    assert type(race["autoplay"]) is bool
    # Adding the columns alone would give everyone the same.
    assert len(set(Player.objects.values_list("emblem", "colour"))) > 1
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


def test_a_code_that_was_public_leads_a_stranger_only_to_its_results(bo):
    stranger, old = Caller.guest("Cy"), RACES["series"]
    for path in f"/races/{old}", f"/races/{old}/latest":
        race = stranger.get(path).json()
        assert (race["code"], race["status"], race["next"]) == (old, "finished", None)
    assert refusal(stranger.post(f"/races/{old}/join")) == (409, "race_started")
    for page in f"/r/{old}", f"/r/{old}?watch", f"/r/{old}/series", f"/r/{old}/screen":
        response = Client().get(page, follow=True)
        assert response.status_code == 200
        assert RACES["break"] not in response.text + str(response.redirect_chain)

    assert bo.post(f"/races/{old}/join").json()["code"] == RACES["break"]
    assert stranger.post(f"/races/{RACES['break']}/join").json()["room"] == RACES["break"]


def test_a_rematch_of_a_released_race_gets_a_room_that_its_old_code_does_not_open(bo):
    old = RACES["archived"]
    lobby = bo.post(f"/races/{old}/rematch").json()
    assert lobby["room"] == lobby["code"] != old
    assert bo.get(f"/races/{old}").json()["next"] == lobby["code"]
    assert Caller().get(f"/races/{old}/latest").json()["code"] == old


def test_nobody_counts_as_gone_for_the_time_that_the_upgrade_took(released):
    load_keys(stopped_ms=5 * 60_000)
    convert_old_keys()
    code, bo = RACES["half_played"], Caller(HEAD["bos_token"], Player.objects.get(name="Bo"))
    play(code, bo.player, ["resign"])
    assert refusal(bo.post(f"/races/{code}/call-time")) == (403, "not_host")


def contents_of_redis():
    """Every key's value, by its name. A stream's entries are without their ids."""
    redis = client()
    readers = {
        "string": redis.get,
        "hash": redis.hgetall,
        "list": lambda key: redis.lrange(key, 0, -1),
        "zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        "stream": lambda key: [fields for _, fields in redis.xrange(key)],
    }
    names = redis.keys(f"{settings.REDIS_PREFIX}*")
    return {key.removeprefix(settings.REDIS_PREFIX): readers[redis.type(key)](key) for key in names}


def test_a_conversion_that_is_cut_off_at_any_command_is_finished_by_the_next(released, monkeypatch):
    redis, send = client(), AbstractConnection.send_packed_command
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    saved = {key: redis.dump(key) for key in redis.keys(f"{settings.REDIS_PREFIX}*")}
    convert_old_keys()
    expected = contents_of_redis()
    assert [key for key in expected if re.match(r"race:|endings|deadlines|game:.*:log", key)] == []

    for survived in count():
        redis.delete(*redis.keys(f"{settings.REDIS_PREFIX}*"))
        for key, value in saved.items():
            redis.restore(key, 0, value)
        Race.objects.update(room=None, number_in_room=None)
        Room.objects.all().delete()
        sent = count()

        def send_or_die(*args, sent=sent, survived=survived, **kwargs):
            if next(sent) >= survived:
                raise KeyboardInterrupt
            send(*args, **kwargs)

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(AbstractConnection, "send_packed_command", send_or_die)
            convert_old_keys()
            break
        convert_old_keys()
        assert contents_of_redis() == expected
        assert Race.objects.get(pk=RACES["lobby"]).room_id == RACES["lobby"]
    assert survived > 20
    assert contents_of_redis() == expected
