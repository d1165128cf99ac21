from concurrent.futures import ThreadPoolExecutor

from games.store import keys
from tests.support.matching import await_match, hear, queue_socket
from tests.support.programs import Program
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.topology_records import await_archive


def test_every_key_expires_or_is_trimmed(site):
    trimmed = {
        "deadlines": "An entry goes when its race is closed",
        "bots": "An entry goes when its bots have ended",
        "endings": "An entry goes when it is archived",
        "clock": "Five numbers",
        "results-checked": "One number",
        "converted": "A mark",
    }
    ann, bo, cy = (Program(site) for _ in range(3))
    wait_for(lambda: site.redis.exists(keys.solver_alive()))
    series = ann.create_race(deal=1, countdown_s=0, rounds=2)["code"]
    bo.join(series)
    with ann.connect(series) as first, bo.connect(series) as second:
        ann.start(series)
        first.send(type="react", reaction="hello")
        first.play(solution())
        second.resign()
        game = first.seat(ann)["game"]
    await_archive(site)
    wait_for(lambda: site.redis.exists(keys.results_checked(keys.SHARDS[0])))
    with_bot = cy.create_race(countdown_s=0)["code"]
    for player, method, path, body in [
        (cy, "POST", f"/races/{with_bot}/bots", {"pace": "expert"}),
        (cy, "POST", f"/races/{with_bot}/start", None),
        (cy, "POST", f"/games/{game}/race", None),
        (bo, "POST", "/daily/attempt", None),
    ]:
        assert player.call(method, path, body).status < 300, path
    wait_for(lambda: ann.call("GET", f"/games/{game}/review").status == 200)
    with ThreadPoolExecutor() as pool:
        list(pool.map(await_match, [Program(site), Program(site)]))
    wait_for(lambda: site.redis.keys("*:line") and site.redis.keys("*:pool:*"))

    # A running race must not lapse unarchived. It has a deadline, and closing it sets the expiry.
    running = set()
    for shard in keys.SHARDS:
        for code in site.redis.zrange(keys.deadlines(shard), 0, -1):
            games = [seat["game"] for seat in ann.race(code)["seats"]]
            running |= {keys.race(code), *(keys.log(code, game) for game in games)}
    with queue_socket(site, ann.headers) as waiting:
        hear(waiting, type="snapshot")
        lasting = {key: site.redis.ttl(key) == -1 for key in site.redis.scan_iter()}
    # Or the bot would play on, and win in the middle of some other test.
    with cy.connect(with_bot) as socket:
        socket.resign()
        socket.await_status("finished")

    for_good = {key for key in lasting if lasting[key]} - running
    assert {key.rpartition(":")[2] for key in for_good} == set(trimmed)
    kinds = {"race", "game", "player", "allowance", "{match}", "{solver}", "pool", "pass"}
    assert kinds <= {part for key in lasting for part in key.split(":")}
