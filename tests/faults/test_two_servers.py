from copy import copy

from tests.support.programs import Program
from tests.support.reference import solution
from tests.support.results import ranked_histories
from tests.support.server import Server


def through(server, player):
    elsewhere = copy(player)
    elsewhere.server = server
    return elsewhere


def test_a_race_spans_two_servers_and_outlives_one(victim, tmp_path):
    shared = {
        "REDIS_URL": victim.redis_url,
        "DATABASE_URL": f"sqlite:///{victim.data_dir}/fricelle.sqlite3",
    }
    with Server(tmp_path, env=shared) as other:
        ann, bo = Program(other), Program(victim)
        code = ann.create_race(deal=1, countdown_s=1)["code"]
        bo.join(code)
        with ann.connect(code) as first, bo.connect(code) as second:
            first.until(lambda: first.seat(bo)["here"])
            ann.start(code)
            first.play(solution()[:30])
            second.play(solution()[:20])
            first.until(lambda: first.seat(bo)["moves"] == 20)
            second.until(lambda: second.seat(ann)["moves"] == 30)

            other.kill()
            ann = through(victim, ann)
            with ann.connect(code) as moved:
                moved.play(solution()[30:])
            second.play(solution()[20:])
            assert [seat["place"] for seat in second.await_status("finished")["seats"]] == [1, 2]
    assert ranked_histories(ann, bo) == [solution(), solution()]
