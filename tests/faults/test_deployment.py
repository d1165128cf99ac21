"""What docker-compose.yml describes, run without Docker and broken in every part.

One file, so that one topology serves every test. With --long-faults each fault comes three times
and PostgreSQL stays away for 30 s; -s shows the pauses that players saw.
"""

import asyncio
import json
import re
import shutil
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from random import Random

import pytest
from websockets.asyncio.client import connect

from games.live import keys
from tests.support.commands import run
from tests.support.fetching import fetch
from tests.support.field import Field
from tests.support.matching import await_match, hear, queue_socket
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.topology import Topology

RACES = 20
LONG_OUTAGE_S = 30
BOARDS = (
    "SELECT board, player_id, views, score, tiebreak, game_id FROM leaderboard_standing",
    "SELECT board, start, views, size FROM leaderboard_band WHERE size > 0",
    "SELECT variant, deal, games FROM leaderboard_dealtally",
    "SELECT game_id, mu, sigma FROM leaderboard_ratingchange",
)


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        first = metafunc.config.getoption("fault_seed")
        rounds = 3 if metafunc.config.getoption("long_faults") else 1
        metafunc.parametrize("seed", range(first, first + rounds))


@pytest.fixture(scope="module")
def site():
    with Topology() as topology:
        yield topology


@pytest.fixture(scope="module")
def players(site):
    return [Program(site) for _ in range(2 * RACES)]


@pytest.fixture
def field(site, players, seed):
    with Field(players, seed).playing() as playing:
        yield playing


def query(site, sql, *arguments):
    with site.postgres.connect() as connection:
        return connection.execute(sql, arguments or None).fetchall()


def await_archive(site):
    wait_for(lambda: site.redis.xlen(keys.endings()) == 0)


def boards(site):
    return [sorted(query(site, sql)) for sql in BOARDS]


def histories(site, codes):
    sql = "SELECT id, history FROM games_game WHERE race_id = ANY(%s)"
    rows = query(site, sql, codes)
    return {game: [action for _, action in history["actions"]] for game, history in rows}


def assert_nothing_is_lost(site, field, may_need_resending=False):
    field.await_moves()
    field.finish(field.racers)
    for racer in field.racers:
        racer.may_leave.set()
    unfinished = "SELECT 1 FROM games_race WHERE code = ANY(%s) AND finished_at IS NULL"
    wait_for(lambda: not query(site, unfinished, field.codes))
    await_archive(site)

    forgotten = sum(racer.forgotten for racer in field.racers)
    assert may_need_resending or forgotten == 0
    assert histories(site, field.codes) == {racer.game: racer.log for racer in field.racers}
    assert site.redis.xlen(keys.endings_set_aside()) == 0
    # The tallies among them would show a game that was counted twice.
    live = boards(site)
    assert site.run("worker-1", "fricelle", "manage", "rebuild_leaderboards").returncode == 0
    assert boards(site) == live
    print(
        f"\n{sum(len(racer.log) for racer in field.racers)} actions, {forgotten} forgotten, "
        f"{reconnections(field)} reconnections, "
        f"longest pause {max(racer.longest_pause_s for racer in field.racers):.2f} s"
    )


def reconnections(field):
    return sum(racer.connections - 1 for racer in field.racers)


def into_the_finish(field, seed):
    """Return at a random point of the hares' winning lines."""
    field.release(field.hares)
    hare = Random(seed).choice(field.hares)
    moment = hare.acknowledged + Random(seed).randrange(len(solution()))
    field.until(lambda: hare.acknowledged >= moment or hare.has_ended)


# Faults


def test_a_web_process_is_killed(site, field, seed):
    victim = Random(seed).choice(site.containers("web"))
    into_the_finish(field, seed)
    site.kill(victim)
    field.until(lambda: reconnections(field))
    field.await_moves()
    site.start(victim)
    assert_nothing_is_lost(site, field)


def test_lines_are_cut_at_random_points(site, field):
    for racer in field.racers:
        racer.chance_of_a_cut = 0.04
    assert_nothing_is_lost(site, field)
    assert reconnections(field) > 0


def test_the_worker_is_killed_between_its_write_and_its_ack(site, field):
    # Redis refuses the ack, which holds the worker at just that point.
    site.redis.acl_setuser("default", enabled=True, commands=["-xack"])
    try:
        field.finish(field.hares)
        written = wait_for(lambda: histories(site, field.codes))
        site.kill("worker-1")
    finally:
        site.redis.acl_setuser("default", enabled=True, commands=["+xack"])
    assert set(written) <= {fields["game"] for _, fields in site.redis.xrange(keys.endings())}

    site.start("worker-1")
    assert_nothing_is_lost(site, field)


def test_redis_is_killed(site, field, seed):
    into_the_finish(field, seed)
    site.kill("redis-1")
    site.start("redis-1")
    # Redis holds writes back while the disk is busy, so clients keep their logs and resend.
    assert_nothing_is_lost(site, field, may_need_resending=True)


def test_moves_go_on_while_postgresql_is_stopped(site, field, pytestconfig):
    site.postgres.stop()
    try:
        until = time.monotonic() + LONG_OUTAGE_S * pytestconfig.getoption("long_faults")
        field.finish(field.hares)
        field.await_moves()
        while time.monotonic() < until:
            field.await_moves()
        assert site.redis.xlen(keys.endings()) == RACES
    finally:
        site.postgres.start()
    back_at = time.monotonic()
    await_archive(site)
    # Every pooled connection has died, which no caller is to notice.
    assert [Program(site).call("POST", "/races").status for _ in range(4)] == [201] * 4
    print(f"\nThe archive caught up in {time.monotonic() - back_at:.1f} s")
    assert_nothing_is_lost(site, field)
    assert reconnections(field) == 0


@pytest.mark.skipif("not config.getoption('long_faults')", reason="Slow: starts each process anew")
def test_a_rolling_restart(site, field):
    site.run_script("restart")
    assert_nothing_is_lost(site, field)
    assert min(racer.connections for racer in field.racers) > 1


# Redis's keys, its loss, and backups


def test_every_key_expires_or_is_trimmed(site, players):
    trimmed = {
        keys.deadlines(): "An entry goes when its race is closed",
        keys.races_with_bots(): "An entry goes when its bots have ended",
        keys.endings(): "An entry goes when it is archived",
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
        list(pool.map(await_match, players[:2]))
    wait_for(lambda: site.redis.keys("*:line") and site.redis.keys("*:pool:*"))

    # A running race must not lapse unarchived. It has a deadline, and closing it sets the expiry.
    running = set()
    for code in site.redis.zrange(keys.deadlines(), 0, -1):
        running |= {keys.race(code), *(keys.log(seat["game"]) for seat in ann.race(code)["seats"])}
    with queue_socket(site, ann.headers) as waiting:
        hear(waiting, type="snapshot")
        lasting = {key: site.redis.ttl(key) == -1 for key in site.redis.scan_iter()}

    assert {key for key in lasting if lasting[key]} - running == set(trimmed)
    kinds = {"race", "game", "player", "allowance", "online", "match", "solver", "pool"}
    assert kinds <= {key.split(":")[1] for key in lasting}


def test_redis_comes_back_empty_and_then_a_backup_is_restored(site):
    ann, bo, cy = (Program(site) for _ in range(3))
    half_played, untouched, line = started_race(ann, bo), started_race(cy), solution()
    daily = cy.call("POST", "/daily/attempt").body["code"]
    with ann.connect(half_played) as winner, bo.connect(half_played) as rival:
        winner.play(line)
        rival.play(line[:30])
    await_archive(site)
    backup = site.directory / "backup"
    site.run_script("backup", backup)
    assert "worker-1" in site.running
    latecomer = Program(site)
    history = histories(site, [half_played]), boards(site)

    with cy.connect(untouched) as socket:
        site.kill("redis-1")
        shutil.rmtree(site.volume("redis"))
        site.start("redis-1")
        assert socket.expect("error")["code"] == "race_lost"
        assert socket.await_close() == 4404
    assert wait_for(lambda: bo.call("GET", f"/races/{half_played}").body.get("cut_short"))
    for code in untouched, half_played:
        assert b"The server lost this race" in fetch(site.port, f"/r/{code}").body
    status, second_attempt = cy.call("POST", "/daily/attempt")
    assert (status, second_attempt["code"] != daily) == (200, True)
    assert (histories(site, [half_played]), boards(site)) == history

    # As on a new machine, the secrets must come from the backup too.
    shutil.copy(site.directory / ".env", kept := site.directory / "kept")
    (site.directory / ".env").unlink()
    site.run_script("restore", backup)

    assert (site.directory / ".env").read_text() == kept.read_text()
    assert latecomer.call("GET", "/players/me").status == 401
    assert cy.call("POST", "/daily/attempt").body["code"] == daily
    site.kill("redis-1")
    site.start("redis-1")
    wait_for(lambda: bo.call("GET", f"/races/{half_played}").status == 200)
    with bo.connect(half_played) as rival:
        rival.play(line[30:])
    wait_for(lambda: list(histories(site, [half_played]).values()) == [line, line])


def test_the_single_containers_site_is_not_left_behind_unasked(site):
    (database := site.volume("data") / "fricelle.sqlite3").touch()
    try:
        refusal = site.run("migrate-1")
    finally:
        database.unlink()
    assert (refusal.returncode, "deploy/single.yml" in refusal.stderr) == (1, True)


# nginx


def test_a_new_web_process_gets_its_share(site):
    site.replicas += 1
    newest = site.containers("web")[-1]
    site.start(newest)
    try:
        wait_for(
            lambda: (
                fetch(site.port, "/healthz")
                and f'"web":"{site.address(newest)}:{site.web_port}","web_status":"200"'
                in site.output("nginx-1")
            )
        )
    finally:
        site.stop(newest)
        site.replicas -= 1


def addresses_counted(site):
    return {key.rpartition(":")[2] for key in site.redis.keys("*:allowance:guests:*")}


def new_guest_claiming(site, address):
    response = fetch(site.port, "/api/v1/players", {"X-Forwarded-For": address}, form="{}")
    assert response.status == 201


@contextmanager
def nginx_with(site, **variables):
    site.configure(**variables)
    site.stop("nginx-1")
    site.start("nginx-1")
    try:
        yield
    finally:
        shutil.rmtree(site.volume("tls"))
        site.configure(**dict.fromkeys(variables, ""))
        site.stop("nginx-1")
        site.start("nginx-1")


def test_only_a_named_proxy_can_say_who_is_calling(site):
    new_guest_claiming(site, "203.0.113.9")
    assert addresses_counted(site) == {"127.0.0.1"}
    with nginx_with(site, FRICELLE_FRONT_PROXIES="192.0.2.1,127.0.0.0/8"):
        new_guest_claiming(site, "203.0.113.9, 203.0.113.7")
    assert addresses_counted(site) == {"127.0.0.1", "203.0.113.7"}


def test_metrics_are_only_inside(site):
    token = {"Authorization": "Bearer token"}
    assert fetch(site.web_port, "/metrics", token, address=site.address("web-1")).status == 200
    for path in "/metrics", "/metrics?a", "/%6detrics", "/static/../metrics":
        assert fetch(site.port, path, token).status == 404


def test_refusals_by_nginx_read_as_the_apis_do(site):
    response = fetch(site.port, "/import", {"Content-Length": "5000000"}, form="")
    assert (response.status, json.loads(response.body)["code"]) == (413, "too_large")

    def refusals():
        responses = (fetch(site.port, "/api/v1/deals/1") for _ in range(100))
        return {(each.status, json.loads(each.body).get("code")) for each in responses}

    with nginx_with(site):
        replicas, site.replicas = site.replicas, 0
        try:
            wait_for(lambda: fetch(site.port, "/healthz").status == 503)
            wait_for(lambda: (503, "unavailable") in refusals())
            wait_for(lambda: (429, "rate_limited") in refusals())
        finally:
            site.replicas = replicas


def test_the_log_is_json_without_secrets(site):
    for path in "/continue/hush", "/account/reset/MQ/hush/", "/rules?q=hush":
        fetch(site.port, path, {"Referer": f"{site.url}/continue/hush"})
    wait_for(lambda: '"/rules"' in site.output("nginx-1"))

    log = site.output("nginx-1")
    paths = [json.loads(line)["path"] for line in log.splitlines() if line.startswith("{")]
    assert {"/continue/[redacted]", "/account/reset/[redacted]"} <= set(paths)
    assert "hush" not in log


def test_a_static_file_is_asked_of_a_web_process_once(site):
    path = re.search(r'/static/[^"]+\.css', fetch(site.port, "/rules").body.decode())[0]
    for encoding in "br", "gzip", "br", "gzip":
        response = fetch(site.port, path, {"Accept-Encoding": encoding})
        assert response.headers["Content-Encoding"] == encoding

    def requests():
        lines = [line for line in site.output("nginx-1").splitlines() if path in line]
        return len(lines) == 4 and map(json.loads, lines)

    assert [request["web_status"] for request in wait_for(requests)] == ["200", "200", "", ""]


async def first_message(address, context):
    """Not by the threaded client, which reads and writes one TLS connection at once."""
    async with connect(address, ssl=context, proxy=None, open_timeout=60) as socket:
        return json.loads(await socket.recv())


def test_a_certificate_turns_on_tls(site):
    """Last, since it leaves one web process with the public address."""
    tls, public_url = site.volume("tls"), f"https://127.0.0.1:{site.tls_port}"
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    assert run("openssl", *request.split(), *subject.split(), cwd=tls).returncode == 0
    trusting = ssl.create_default_context(cafile=tls / "fullchain.pem")
    (challenges := tls / "acme" / ".well-known" / "acme-challenge").mkdir(parents=True)
    (challenges / "word").write_text("proof")
    code = Program(site).create_race()["code"]

    with nginx_with(site, FRICELLE_PUBLIC_URL=public_url):
        assert fetch(site.port, "/rules?a").headers["Location"] == f"{public_url}/rules?a"
        assert fetch(site.port, "/.well-known/acme-challenge/word").body == b"proof"
        address = f"wss://127.0.0.1:{site.tls_port}/ws/v1/races/{code}"
        assert asyncio.run(first_message(address, trusting))["race"]["code"] == code
        # A process that knows the address sends plain HTTP to https, so it must be told which.
        site.stop("web-1")
        site.start("web-1")
        for _ in range(20):
            with closing(HTTPSConnection("127.0.0.1", site.tls_port, context=trusting)) as line:
                line.request("GET", "/rules")
                assert line.getresponse().status == 200
        trusting.set_alpn_protocols(["h2", "http/1.1"])
        with closing(HTTPSConnection("127.0.0.1", site.tls_port, context=trusting)) as line:
            line.connect()
            assert line.sock.selected_alpn_protocol() == "h2"
