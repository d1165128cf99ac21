"""A race that cannot be read costs that race, and nothing else of its player's."""

import pytest

from games import solo
from games.daily import challenge
from games.freecell.rules import Rules
from games.store import keys, race_store
from games.store.connections import client as redis
from tests.support.engine import lobby, log_key, play


def edit_record(old, new):
    def damage(race):
        key = keys.race(race.code)
        redis().hset(key, "record", redis().hget(key, "record").replace(old, new))

    return damage


DAMAGE = {
    "not JSON": edit_record("{", "\0"),
    "a later format": edit_record('"format":', '"format":99'),
    "a missing field": edit_record('"kind"', '"mind"'),
    "a wrong type": edit_record('"delay_ms":0', '"delay_ms":"0"'),
    "no such deal": edit_record('"number":', '"number":-'),
    "no record": lambda race: redis().hdel(keys.race(race.code), "record"),
    "bad progress": lambda race: redis().hset(keys.race(race.code), "progress:x", "?"),
    "not a hash": lambda race: redis().set(keys.race(race.code), "?"),
    "a bad log": lambda race: redis().rpush(log_key(race.seats[0].game_id), "?"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_every_other_page_and_game_goes_on(host, host_client, committing, damage):
    whole = solo.start(host, Rules(), 2)
    damaged = solo.start(host, Rules(), 1)
    damage(damaged)

    assert host_client.get("/").context["opening"]["snapshot"]["race"]["code"] == whole.code
    assert "fresh" in host_client.get("/deal/1").context["opening"]
    pages = ["/race", "/daily", "/replays", "/quick/offers", "/account/data", f"/players/{host.pk}"]
    assert {host_client.get(path).status_code for path in pages} == {200}
    assert host_client.get(f"/r/{damaged.code}").status_code == 404
    assert (
        host_client.get(f"/api/v1/games/{damaged.seats[0].game_id}").json()["code"] == "race_lost"
    )

    host_client.post("/name", {"name": "Bo"})
    assert race_store.load(whole.code).seats[0].name == "Bo"
    assert race_store.load(lobby(host))


def test_a_daily_attempt_that_cannot_be_read_can_be_begun_again(host):
    damaged = challenge.attempt(host)
    DAMAGE["not JSON"](damaged)
    assert challenge.attempt(host).code != damaged.code


def test_the_worker_closes_the_others_and_leaves_the_damaged_one_in_redis(host):
    damaged, whole = (solo.start(host, Rules(), 1) for _ in range(2))
    for race in damaged, whole:
        play(race.code, host, ["resign"])
    DAMAGE["a later format"](damaged)
    race_store.close_overdue()
    assert redis().zrange(keys.deadlines(keys.shard_of(damaged.code)), 0, -1) == [damaged.code]
    assert redis().exists(keys.race(damaged.code))
