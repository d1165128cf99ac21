"""What release 0.1 stored, spelled out. Add samples for a new format; never change these."""

import json

import pytest

from games.archive import reading
from games.archive.formats import read_history
from games.live import keys, records
from games.live.connections import client
from games.models import Game
from games.queries import find_game, find_race
from server.accounts.models import Player
from tests.support.engine import run_worker

pytestmark = pytest.mark.usefixtures("storage")

RULES = '{"variant":"freecell","cells":4,"autoplay":true}'
RECORD = (
    '{"format":1,"code":"ACDEFH","kind":"friends",'
    f'"options":{{"rules":{RULES},"countdown_s":5,"time_limit_s":1800,"open_boards":false,'
    '"rated":false},'
    '"deal":1,"typed_by":"playerAnn001","day":null,"host":"playerAnn001",'
    '"created_at":1700000000000,'
    '"seats":[{"player_id":"playerAnn001","name":"Ann","game_id":"gameOfAnn001",'
    f'"rules":{RULES},"joined_at":1700000000000,"delay_ms":0,"is_account":false}}],'
    '"starts_at":1700000010000,"next":null}'
)
BOARD = (
    '[["JD","KD","2S","4C","3S","6D","6S"],["2D","KC","KS","5C","TD","8S","9C"],'
    '["9H","9S","9D","TS","4S","8D","2H"],["JC","5S","QD","QH","TH","QS","6H"],'
    '["5D","AD","JS","4H","8H"],["7H","QC","AS","AC","2C","3D"],'
    '["7C","KH","AH","4D","JH","8C"],["5H","3H","3C","7S","7D","TC"]],'
    '["6C",null,null,null],[0,0,0,0]'
)
RACE_HASH = {
    "record": RECORD,
    "starts_at": "1700000010000",
    "deadline": "1700001810000",
    "open_games": "1",
    "open:gameOfAnn001": "1700000010000",
    "here:playerAnn001:someHubId001": "1700000012000",
    "progress:gameOfAnn001": f'3000 ["playing",3,1,1,{BOARD},0]',
}
LOG = ["1000 1a", "2000 undo", "3000 5a"]
GAME_ENDED = {
    "ended": "game",
    "game": "gameOfAnn001",
    "at": "1700000014000",
    "record": RECORD,
    "progress:gameOfAnn001": f'4000 ["resigned",4,1,1,{BOARD},0]',
    "history": "1000 1a,2000 undo,3000 5a,4000 resign",
}
RACE_ENDED = {
    "ended": "race",
    "at": "1700000014001",
    "finished_at": "1700000014001",
    "record": RECORD,
    "progress:gameOfAnn001": f'4000 ["resigned",4,1,1,{BOARD},0]',
}
SQL_HISTORY = '{"format":1,"actions":[[1000,"1a"],[2000,"undo"],[3000,"5a"],[4000,"resign"]]}'

HISTORY = [(1000, "1a"), (2000, "undo"), (3000, "5a"), (4000, "resign")]


@pytest.fixture(autouse=True)
def _ann(storage):
    Player.objects.create(id="playerAnn001", name="Ann")


def spelled(history):
    return [(at_ms, str(action)) for at_ms, action in history]


def test_a_race_left_running_in_redis_opens_and_is_closed():
    client().hset(keys.race("ACDEFH"), mapping=RACE_HASH)
    client().rpush(keys.log("gameOfAnn001"), *LOG)
    client().set(keys.race_of_game("gameOfAnn001"), "ACDEFH")
    race, seat, attempt = find_game("gameOfAnn001", None)
    assert (seat.name, race.status_of(seat)) == ("Ann", "timed_out")
    assert spelled(attempt.history) == HISTORY[:3]
    assert attempt.play.board == race.progress_of(seat).board


def test_endings_left_in_the_stream_are_archived():
    client().xadd(keys.endings(), GAME_ENDED)
    client().xadd(keys.endings(), RACE_ENDED)
    run_worker()
    game = Game.objects.get()
    assert (game.status, game.place, game.moves, game.undos) == ("resigned", 1, 1, 1)
    assert spelled(reading.history(game.id)) == HISTORY
    assert find_race("ACDEFH").finished_at == 1700000014001


def test_a_history_in_sql_opens():
    assert spelled(read_history(json.loads(SQL_HISTORY))) == HISTORY


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="Upgrade"):
        read_history({"format": 999})
    with pytest.raises(ValueError, match="Upgrade"):
        records.read_race({"record": '{"format":999}'}, now=0)
