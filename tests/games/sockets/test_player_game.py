"""A process's copy of a game: when Redis knows better, and when the game is long."""

import asyncio
from itertools import pairwise

import orjson
import pytest
from msgspec import to_builtins

from games.freecell.play import Action, Play
from games.race.history import Submission
from games.race.presentation import present_history
from games.sockets.history_budget import HistoryBudget
from games.sockets.player_game import ACTIONS_A_PART, PlayerGame, PlayerGameCache
from games.store import race_store
from games.store.connections import client
from tests.support.engine import (
    expire,
    guests,
    live_history,
    log_key,
    play,
    run_worker,
    running_race,
    with_move_log,
)
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("storage")


def submit(game, seq, text):
    return game.submit(Submission(seq, Action.parse(text)))


def line_of(game):
    return [str(entry.action) for entry in game.history.entries]


def test_a_move_is_judged_on_the_true_board_and_not_on_a_stale_copy():
    race = race_store.load(running_race(*guests("Ann")))

    async def two_tabs(log):
        one, two = (PlayerGame(log, race, race.seats[0]) for _ in range(2))
        await submit(one, 1, "5a")
        await submit(two, 2, "ab")
        with refused("seq_used"):
            await submit(one, 2, "5b")
        return line_of(one), line_of(two)

    assert with_move_log(two_tabs) == (["5a", "ab"], ["5a", "ab"])


def test_the_copy_goes_back_when_a_power_cut_took_the_end_of_the_log():
    race = race_store.load(running_race(*guests("Ann")))

    async def lose_a_move(log):
        game = PlayerGame(log, race, race.seats[0])
        await submit(game, 1, "5a")
        await submit(game, 2, "5b")
        client().rpop(log_key(game.game_id))
        with refused("seq_gap"):
            await submit(game, 3, "5c")
        return line_of(game)

    assert with_move_log(lose_a_move) == ["5a"]


@pytest.mark.django_db(transaction=True)
def test_a_resend_is_recognised_after_the_race_has_left_redis():
    (ann,) = guests("Ann")
    code = running_race(ann)
    play(code, ann, ["5a", "resign"])
    race = race_store.load(code)
    run_worker()
    expire(code)

    async def resend(log):
        game = PlayerGame(log, race, race.seats[0])
        await submit(game, 1, "5a")
        with refused("game_over"):
            await submit(game, 3, "5b")
        return line_of(game)

    assert with_move_log(resend) == ["5a", "resign"]


def test_a_long_game_is_replayed_once_and_lets_others_run_meanwhile(monkeypatch):
    race = race_store.load(running_race(*guests("Ann")))
    seat, applied, turns = race.seats[0], [], []
    client().rpush(log_key(seat.game_id), *["1 5a", "2 undo"] * 2500)
    apply = Play.apply
    monkeypatch.setattr(Play, "apply", lambda *args: applied.append(1) or apply(*args))

    async def note_turns():
        while True:
            turns.append(len(applied))
            await asyncio.sleep(0)

    async def reopen(log):
        games, bystander = PlayerGameCache(log), asyncio.create_task(note_turns())
        for _ in range(15):
            game = games.take_up(race, seat)
            await game.catch_up()
            history = await game.history_as_json()
            games.keep_if_long(game)
            del game
        bystander.cancel()
        return history

    assert orjson.loads(with_move_log(reopen)) == to_builtins(
        present_history(live_history(seat.game_id))
    )
    assert len(applied) == 5000
    assert max(after - before for before, after in pairwise(turns)) <= ACTIONS_A_PART


def test_only_snapshots_of_long_games_have_to_wait(monkeypatch):
    waits = []

    async def note_wait(seconds):
        waits.append(seconds)

    async def reopen(actions):
        budget = HistoryBudget()
        for _ in range(300):
            async with budget.turn():
                budget.spend(sent=actions, replayed=0)

    monkeypatch.setattr(asyncio, "sleep", note_wait)
    asyncio.run(reopen(300))
    assert waits == []
    asyncio.run(reopen(10_000))
    assert max(waits) > 60
