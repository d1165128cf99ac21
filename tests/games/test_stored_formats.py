"""What each release has stored, spelled out. Add samples for a new format; never change these."""

import json

import pytest
from msgspec import to_builtins

from games.archive import reading
from games.archive.formats import read_history
from games.models import Game
from games.race.options import Options
from games.race.room import Member
from games.race.rounds import Tally
from games.race.seats import Handicap
from games.rooms.queries import find_race
from games.rooms.viewing import find_game
from games.store import keys, records
from games.store.connections import client
from server.accounts.models import Player
from tests.support.engine import run_worker

pytestmark = pytest.mark.usefixtures("storage")

RULES = '{"variant":"freecell","cells":4,"autoplay":true}'
RECORD = (
    '{"format":2,"code":"ACDEFH","kind":"friends",'
    f'"options":{{"rules":{RULES},"countdown_s":5,"time_limit_s":1800,"open_boards":false,'
    '"rated":false,"difficulty":null,"rounds":null,"first_to":null},'
    '"deal":1,"typed_by":"playerAnn001","day":null,"par":null,"deal_difficulty":null,'
    '"host":"playerAnn001","created_at":1700000000000,'
    '"seats":[{"player_id":"playerAnn001","name":"Ann","game_id":"gameOfAnn001",'
    f'"rules":{RULES},"joined_at":1700000000000,"delay_ms":0,"is_account":false,'
    '"assisted":false,"pace":null}],'
    '"starts_at":1700000010000,"next":null,"time_called_at":null,'
    '"door":{"locked":false,"barred":[],"regulars":[]},'
    '"round":{"number":1,"first_code":null,"earlier":[],"break_ends_at":null,"waiting":[]}}'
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

# A series' second round, behind a locked door, with a handicap, help and a bot.
SERIES_RECORD = (
    '{"format":2,"code":"HJKMNP","kind":"friends",'
    f'"options":{{"rules":{RULES},"countdown_s":5,"time_limit_s":1800,"open_boards":false,'
    '"rated":false,"difficulty":"hard","rounds":3,"first_to":null},'
    '"deal":1,"typed_by":null,"day":null,"par":32,"deal_difficulty":"medium",'
    '"host":"playerAnn001","created_at":1700000000000,'
    '"seats":[{"player_id":"playerAnn001","name":"Ann","game_id":"gameOfAnn002",'
    '"rules":{"variant":"freecell","cells":3,"autoplay":true},"joined_at":1700000000000,'
    '"delay_ms":20000,"is_account":true,"assisted":true,"pace":null},'
    '{"player_id":"botSteady001","name":"Steady bot","game_id":"gameOfBot002",'
    f'"rules":{RULES},"joined_at":1700000001000,'
    '"delay_ms":0,"is_account":false,"assisted":false,"pace":"steady"}],'
    '"starts_at":1700000010000,"next":null,"time_called_at":1700000070000,'
    '"door":{"locked":true,"barred":["playerEve001"],"regulars":["playerAnn001"]},'
    '"round":{"number":2,"first_code":"ACDEFH","earlier":['
    '{"person":{"id":"playerAnn001","name":"Ann","is_account":true,"is_bot":false},'
    '"points":[2],"wins":1},'
    '{"person":{"id":"botSteady001","name":"Steady bot","is_account":false,"is_bot":true},'
    '"points":[null],"wins":0}],"break_ends_at":null,'
    '"waiting":[{"id":"playerBo0001","name":"Bo","is_account":false,"is_bot":false}]}}'
)

# The same race in format 3, which has a room, groups the deal's facts and can be untimed.
RECORD_3 = (
    '{"format":3,"code":"HJKMNP","kind":"friends",'
    '"options":{"variant":"freecell","autoplay":true,"countdown_s":5,"time_limit_s":1800,'
    '"open_boards":false,"rated":false,"difficulty":"hard","rounds":3,"first_to":null},'
    '"deal":{"number":1,"typed_by":null,"day":"2026-12-25","par":32,"difficulty":"medium",'
    '"seal":null},'
    '"room":{"code":"ACDEFH","host":"playerAnn001","is_vacant":false,"is_hosted":true,'
    '"is_private":false,"given_names":[["playerBo0001","Ola"]],'
    '"locked":true,"barred":["playerEve001"],"members":[{"id":"playerAnn001",'
    '"handicap":{"cells":3,"delay_ms":20000},"has_raced":true},'
    '{"id":"playerBo0001","generated_name":"Bold Otter"}]},'
    '"created_at":1700000000000,"timed":false,"places_by_progress":true,'
    + SERIES_RECORD[SERIES_RECORD.index('"seats"') : SERIES_RECORD.index('"door"')]
    + SERIES_RECORD[SERIES_RECORD.index('"round"') :]
).replace('"is_account":', '"emblem":"owl","colour":"mint","is_account":')
RECORD_3 = RECORD_3.replace(
    '"pace":', '"is_declared_bot":false,"is_ready":false,"voided":false,"pace":'
)

HISTORY = [(1000, "1a"), (2000, "undo"), (3000, "5a"), (4000, "resign")]


@pytest.fixture(autouse=True)
def _ann(storage):
    Player.objects.create(id="playerAnn001", name="Ann")


def spelled(history):
    return [(at_ms, str(action)) for at_ms, action in history]


def test_a_race_left_running_in_redis_opens_and_is_closed():
    client().hset(keys.race("ACDEFH"), mapping=RACE_HASH)
    client().rpush(keys.log("ACDEFH", "gameOfAnn001"), *LOG)
    client().set(keys.race_of_game("gameOfAnn001"), "ACDEFH")
    found = find_game("gameOfAnn001", None)
    race, seat, attempt = found.race, found.seat, found.replay()
    assert (seat.name, race.status_of(seat)) == ("Ann", "timed_out")
    assert spelled(attempt.entries) == HISTORY[:3]
    assert attempt.play.board == race.progress_of(seat).board


def test_endings_left_in_the_stream_are_archived():
    client().xadd(keys.endings(keys.shard_of("ACDEFH")), GAME_ENDED)
    client().xadd(keys.endings(keys.shard_of("ACDEFH")), RACE_ENDED)
    run_worker()
    game = Game.objects.get()
    assert (game.status, game.place, game.moves, game.undos) == ("resigned", 1, 1, 1)
    assert spelled(reading.history(game.id)) == HISTORY
    assert find_race("ACDEFH").finished_at == 1700000014001


def test_a_round_of_a_series_opens_with_its_door_handicap_help_and_bot():
    race = records.read_race({"record": SERIES_RECORD}, now=1700000080000)
    ann, bot = race.seats
    assert (race.options.rounds, race.round.number, race.series_code) == (3, 2, "ACDEFH")
    assert (race.options.difficulty, race.choice.difficulty, race.choice.par) == (
        "hard",
        "medium",
        32,
    )
    assert (ann.handicap, ann.assisted, ann.is_bot) == (Handicap(3, 20000), True, False)
    assert (bot.handicap, bot.assisted, bot.pace) == (Handicap(4, 0), False, "steady")
    assert (race.host, race.room.locked, race.room.barred) == (
        ann.player_id,
        True,
        ("playerEve001",),
    )
    assert race.room.members == (Member(ann.player_id, ann.handicap, has_raced=True),)
    assert race.round.earlier == (Tally(ann.person, (2,), 1), Tally(bot.person, (None,), 0))
    assert race.is_waiting_for_next_round("playerBo0001")
    assert (race.deadline, race.timed, race.places_by_progress) == (1700000100000, True, False)


def test_what_is_written_today_is_the_latest_sample():
    """If this fails after a release, add a sample. Raise the format unless a field was added."""
    race = records.read_race({"record": RECORD_3}, now=0)
    written = json.loads(records.write_race(race))
    # An option needs no new sample, since a record that lacks it gets its default.
    sample = json.loads(RECORD_3)
    sample["options"] = to_builtins(Options()) | sample["options"]
    assert written == sample


def test_a_history_in_sql_opens():
    assert spelled(read_history(json.loads(SQL_HISTORY))) == HISTORY


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="Upgrade"):
        read_history({"format": 999})
    with pytest.raises(ValueError, match="Upgrade"):
        records.read_race({"record": '{"format":999}'}, now=0)
