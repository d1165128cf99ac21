"""Losing the stores, and getting them back."""

import shutil

from tests.support.fetching import fetch
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.topology_records import await_archive, boards, histories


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
    # Redis 8's image would leave a file of root's as it is, and Redis could then not read it.
    [writing] = [call for call in site.docker_calls if ">appendonly.aof" in call[-1]]
    assert "--user=redis" in writing
    assert latecomer.call("GET", "/players/me").status == 401
    assert cy.call("POST", "/daily/attempt").body["code"] == daily
    site.kill("redis-1")
    site.start("redis-1")
    wait_for(lambda: bo.call("GET", f"/races/{half_played}").status == 200)
    with bo.connect(half_played) as rival:
        rival.play(line[30:])
    wait_for(lambda: list(histories(site, [half_played]).values()) == [line, line])


def cut_short(content):
    return content[: len(content) * 9 // 10]


def with_a_wrong_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


def test_a_damaged_backup_is_refused_before_anything_is_changed(site, tmp_path):
    backup, settings = tmp_path / "backup", site.directory / ".env"
    site.run_script("backup", backup)
    latecomer = Program(site)
    code = started_race(latecomer)
    processes = {name: child.pid for name, child in site.running.items()}

    def refusal():
        return site.run_script("restore", backup, exit_code=1)

    for name, damage, reason in [
        ("postgres.dump", cut_short, "postgres.dump cannot be read"),
        ("redis.rdb", cut_short, "redis.rdb cannot be read"),
        ("redis.rdb", with_a_wrong_bit, "redis.rdb cannot be read"),
        ("redis.rdb", lambda _: b"", "it lacks redis.rdb"),
        ("env", lambda _: b"SECRET_KEY=another", "another SECRET_KEY"),
    ]:
        whole = (backup / name).read_bytes()
        (backup / name).write_bytes(damage(whole))
        assert reason in refusal()
        (backup / name).write_bytes(whole)

    # As on a new machine, where a later try with another backup would find the wrong secrets.
    (backup / "postgres.dump").write_text("Not a dump")
    kept = settings.rename(site.directory / "kept")
    try:
        assert "postgres.dump cannot be read" in refusal()
        assert not settings.exists()
    finally:
        kept.replace(settings)

    assert {name: child.pid for name, child in site.running.items()} == processes
    assert latecomer.race(code)["status"] == "racing"


def test_the_single_containers_site_is_not_left_behind_unasked(site):
    (database := site.volume("data") / "fricelle.sqlite3").touch()
    try:
        refusal = site.run("migrate-1")
    finally:
        database.unlink()
    assert (refusal.returncode, "deploy/single.yml" in refusal.stderr) == (1, True)
