"""What commit.lua lets through, with no check in Python before it."""

import asyncio

import pytest

from games.freecell.deals import deal
from games.freecell.play import Action
from games.race.history import Entry
from games.race.seats import GameStatus, Progress
from games.store import race_store
from games.store.connections import client
from tests.support.engine import age, guests, live_history, lobby, running_race, with_move_log
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("storage")


def committer(code):
    game_id = race_store.load(code).seats[0].game_id

    def commit(seq, text="5a", status=GameStatus.PLAYING):
        progress = Progress(deal(1), status, seq)
        return with_move_log(lambda log: log.commit(code, game_id, Action.parse(text), progress))

    return game_id, commit


def test_an_action_is_stored_with_its_time_on_the_clock_of_redis():
    code = running_race(*guests("Ann"))
    game_id, commit = committer(code)
    age(code, 60_000)
    before, entry, after = race_store.load(code), commit(1), race_store.load(code)
    assert before.now <= before.starts_at + entry.at_ms <= after.now
    assert live_history(game_id) == [entry]
    assert after.progress[game_id] == Progress(deal(1), seq=1, at_ms=entry.at_ms)


@pytest.mark.parametrize("seq", [1, 3])
def test_only_the_next_seq_is_stored(seq):
    game_id, commit = committer(running_race(*guests("Ann")))
    first = commit(1)
    with refused("seq_gap"):
        commit(seq, "1b")
    assert live_history(game_id) == [first]


def test_of_rival_commits_exactly_one_is_stored():
    code = running_race(*guests("Ann"))
    game_id, _ = committer(code)

    async def rivals(log):
        moves = [Action.parse(f"{column}a") for column in range(1, 9)]
        commits = [log.commit(code, game_id, move, Progress(deal(1), seq=1)) for move in moves]
        return await asyncio.gather(*commits, return_exceptions=True)

    stored = [reply for reply in with_move_log(rivals) if isinstance(reply, Entry)]
    assert len(stored) == 1
    assert live_history(game_id) == stored


def test_nothing_is_stored_during_the_countdown():
    _, commit = committer(running_race(*guests("Ann"), countdown_s=30))
    with refused("not_started"):
        commit(1)


def test_nothing_is_stored_in_the_lobby():
    _, commit = committer(lobby(*guests("Ann")))
    with refused("game_over"):
        commit(1)


def test_nothing_is_stored_after_the_game_has_ended():
    _, commit = committer(running_race(*guests("Ann", "Bo")))
    commit(1, "resign", GameStatus.RESIGNED)
    with refused("game_over"):
        commit(2)


def test_nothing_is_stored_after_the_deadline_though_nobody_has_closed_the_race():
    code = running_race(*guests("Ann"), time_limit_s=60)
    _, commit = committer(code)
    age(code, 60_000)
    with refused("game_over"):
        commit(1)


def test_scripts_that_redis_has_forgotten_are_loaded_again():
    code = running_race(*guests("Ann"))
    _, commit = committer(code)
    client().script_flush()
    commit(1, "resign", GameStatus.RESIGNED)
    assert race_store.load(code).status == "finished"
