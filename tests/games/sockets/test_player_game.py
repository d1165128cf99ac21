import asyncio

import pytest

from games.freecell.play import Action
from games.race.history import Submission
from games.sockets.player_game import PlayerGame
from games.store import race_store
from tests.support.engine import guests, running_race, with_move_log

pytestmark = pytest.mark.usefixtures("storage")


def test_a_games_last_action_is_not_held_back_to_share_a_trip(monkeypatch):
    """Holding it would add to the player's time."""
    race = race_store.load(running_race(*guests("Ann")))

    async def resign(log):
        game = PlayerGame(log, race, race.seats[0])
        await game.catch_up()
        monkeypatch.setattr("games.store.primary.GATHER_S", 3600)
        return await asyncio.wait_for(game.submit(Submission(1, Action.parse("resign"))), 30)

    assert with_move_log(resign)
