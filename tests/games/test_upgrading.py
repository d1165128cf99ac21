"""A database at the first migrations, with games in it, brought up to date."""

import hashlib
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from games.freecell.deals import deal
from tests.support.accounts import PASSWORD, player_in, sign_in
from tests.support.api import Caller
from tests.support.reference import solution

FIRST = [(app, "0001_initial") for app in ("accounts", "games", "leaderboard")]
START = datetime(2024, 5, 1, 12, tzinfo=UTC)
END = START + timedelta(minutes=2)
DEAL = {"deal": 1, "variant": "freecell", "cells": 4, "autoplay": True}
CLEARED = {"columns": [[]] * 8, "cells": [None] * 4, "foundations": dict.fromkeys("CDHS", 13)}


@pytest.fixture
def first_models(transactional_db, storage):
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(FIRST)
        yield executor.loader.project_state(FIRST).apps.get_model
    finally:
        call_command("migrate", verbosity=0)


def store_a_race(model):
    players = model("accounts.Player").objects
    ann = players.create(
        id="playerAnn001", name="Ann", username="Ann", password=make_password(PASSWORD)
    )
    bo = players.create(id="playerBo0001", name="Bo", password=make_password(None))
    model("accounts.Token").objects.create(player=bo, digest=hashlib.sha256(b"bos").hexdigest())
    race = model("games.Race").objects.create(
        **DEAL,
        code="ACDEFH",
        kind="friends",
        host=ann,
        open_boards=False,
        countdown_s=5,
        time_limit_s=1800,
        created_at=START,
        started_at=START,
        finished_at=END,
    )
    shared = DEAL | {"race": race, "delay_ms": 0, "undos": 0, "first_sight": True}
    shared |= {"started_at": START, "ended_at": END}
    line = [[2000 * (index + 1), move] for index, move in enumerate(solution())]
    model("games.Game").objects.create(
        **shared,
        id="gameOfAnn001",
        player=ann,
        seat=0,
        status="won",
        place=1,
        time_ms=line[-1][0],
        moves=len(line),
        home=52,
        board=CLEARED,
        history={"format": 1, "actions": line},
    )
    model("games.Game").objects.create(
        **shared,
        id="gameOfBo0001",
        player=bo,
        seat=1,
        status="resigned",
        place=2,
        moves=0,
        home=0,
        board=deal(1).to_data(),
        history={"format": 1, "actions": [[4000, "resign"]]},
    )
    model("leaderboard.Standing").objects.create(
        board="time/freecell/1",
        player=ann,
        game_id="gameOfAnn001",
        views=31,
        score=line[-1][0],
        tiebreak=0,
    )


def test_the_first_database_migrates_and_opens_whole(first_models):
    store_a_race(first_models)

    call_command("migrate", verbosity=0)

    bo, browser = Caller("bos"), Client()
    assert bo.get("/players/me").json()["name"] == "Bo"
    sign_in(browser, "ANN")
    assert player_in(browser) == "playerAnn001"
    race = bo.get("/races/ACDEFH").json()
    results = [(seat["player"]["name"], seat["status"], seat["place"]) for seat in race["seats"]]
    assert results == [("Ann", "won", 1), ("Bo", "resigned", 2)]
    assert (race["status"], race["series"], race["handicapped"]) == ("finished", None, False)
    game = bo.get("/games/gameOfAnn001").json()
    assert (game["line"], game["assisted"]) == (solution(), False)
    for page in ("/r/ACDEFH", "/r/ACDEFH/replay", "/replay/gameOfBo0001", "/players/playerAnn001"):
        assert "Ann" in browser.get(page).text
        assert browser.get(page).status_code == 200

    board = bo.get("/leaderboards/deals/freecell/1").json()["results"]
    assert [(row["rank"], row["game"]) for row in board] == [(1, "gameOfAnn001")]
    call_command("rebuild_leaderboards", verbosity=0)
    assert bo.get("/leaderboards/deals/freecell/1").json()["results"] == board
