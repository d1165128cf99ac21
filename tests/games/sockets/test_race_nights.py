import redis

from games.store import keys
from tests.support.engine import entries_in
from tests.support.programs import Program, RaceSocket, started_race
from tests.support.server import wait_for


def test_a_delayed_player_is_sent_the_cards_when_their_time_comes(server):
    ann, bo = Program(server), Program(server)
    code = ann.create_race(countdown_s=0)["code"]
    bo.join(code)
    ann.call("POST", f"/races/{code}/handicap", {"player": bo.id, "delay_s": 1})

    with bo.connect(code) as socket:
        ann.start(code)
        socket.until(lambda: socket.snapshot["board"])

    assert socket.race["elapsed_ms"] >= 1000
    assert socket.seat(bo)["status"] == "playing"


def test_the_worker_opens_the_next_round_and_the_room_hears_of_it(server):
    ann = Program(server)
    with ann.connect(started_race(ann, rounds=2)) as socket:
        socket.resign()
        socket.until(lambda: socket.race["next"])

    following = ann.race(socket.race["next"])
    assert (following["series"]["round"], len(following["seats"])) == (2, 1)
    assert following["series"]["break_ms"] is not None


def test_the_room_hears_of_a_rematch_after_redis_has_forgotten_the_race(server):
    ann = Program(server)
    code = started_race(ann)
    with ann.connect(code) as socket, redis.Redis.from_url(server.redis_url) as client:
        socket.resign()
        socket.await_status("finished")
        wait_for(lambda: len(entries_in(client, keys.endings)) == 0)
        client.delete(keys.race(code))

        rematch = ann.rematch(code)["code"]

        socket.until(lambda: socket.race["next"])
        assert socket.race["next"] == rematch


def test_reactions_reach_the_room_and_are_limited_across_sockets(server):
    ann = Program(server)
    code = ann.create_race()["code"]

    with ann.connect(code) as one, ann.connect(code) as two, RaceSocket(server, code) as watcher:
        assert watcher.greeted().ask(type="react", reaction="wow")["code"] == "not_seated"
        assert one.ask(type="react", reaction="<b>")["code"] == "bad_reaction"
        for socket, reaction in (one, "hello"), (two, "wow"), (one, "oops"):
            socket.send(type="react", reaction=reaction)
            heard = watcher.expect("reactions")["reactions"]
            assert heard == [{"player": ann.id, "reaction": reaction}]
        assert two.ask(type="react", reaction="wow")["code"] == "rate_limited"
