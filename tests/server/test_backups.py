"""`fricelle backup` and `fricelle restore`, on a site that is in use."""

import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import redis

from tests.support.commands import fricelle
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import Server, wait_for

LINE = solution()
PLAYERS = 3


def keep_playing(player, games, stop):
    """Win game after game, and note in `games` how many moves of each were acknowledged."""
    while not stop.is_set():
        code = started_race(player)
        with player.connect(code) as socket:
            games[code] = SimpleNamespace(player=player, acknowledged=0)
            for move in LINE:
                socket.play([move])
                games[code].acknowledged += 1
                # A player's pace, which stays within the limits on moves and games.
                if stop.wait(0.03):
                    return


def acknowledged(games):
    return {code: game.acknowledged for code, game in [*games.items()]}


def await_archive(player, game):
    wait_for(lambda: game in str(player.call("GET", f"/players/{player.id}/games").body))


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """A backup that was taken while games were played and Redis rewrote its files."""
    directory, games, stop = tmp_path_factory.mktemp("backup"), {}, threading.Event()
    file = directory / "my site.tar.gz"
    with Server(directory / "site") as server, ThreadPoolExecutor(PLAYERS) as pool:
        playing = [pool.submit(keep_playing, Program(server), games, stop) for _ in range(PLAYERS)]
        try:
            wait_for(lambda: sum(map(bool, acknowledged(games).values())) >= 2 * PLAYERS)
            before = acknowledged(games)
            with redis.Redis.from_url(server.redis_url) as client:
                client.bgrewriteaof()
            taken = fricelle("backup", file, "--data", server.data_dir)
            in_use = fricelle("restore", file, "--data", server.data_dir, "--force")
        finally:
            stop.set()
        for each in playing:
            each.result()
    assert taken.returncode == 0, taken.stderr
    return SimpleNamespace(file=file, games=games, before=before, in_use=in_use)


def test_a_backup_under_load_has_every_ended_game_and_the_open_ones_whole(backup, tmp_path):
    assert backup.file.stat().st_mode & 0o077 == 0
    assert fricelle("restore", backup.file, "--data", tmp_path / "new").returncode == 0

    with Server(tmp_path / "new", first_start=True) as server:
        for code, acknowledged_before in backup.before.items():
            player = backup.games[code].player
            player.server = server
            [seat] = player.race(code)["seats"]
            if seat["status"] != "won":
                with player.connect(code) as socket:
                    assert acknowledged_before <= socket.seq < len(LINE)
                    socket.play(LINE[socket.seq :])
            history = player.call("GET", f"/games/{seat['game']}").body["history"]
            assert [entry["move"] for entry in history] == LINE
            await_archive(player, seat["game"])


def test_a_site_is_replaced_only_when_stopped_and_asked_and_is_then_set_aside(backup, tmp_path):
    assert (backup.in_use.returncode, "in use" in backup.in_use.stderr) == (1, True)
    (database := tmp_path / "fricelle.sqlite3").write_text("Years of games")

    refused = fricelle("restore", backup.file, "--data", tmp_path)
    assert (refused.returncode, "Add --force" in refused.stderr) == (1, True)
    assert database.read_text() == "Years of games"

    assert fricelle("restore", backup.file, "--data", tmp_path, "--force").returncode == 0
    assert database.read_bytes().startswith(b"SQLite")
    assert [old.read_text() for old in tmp_path.glob("replaced-*/*")] == ["Years of games"]


def archive_of(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            (member := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def test_a_bad_file_is_refused_and_changes_nothing(backup, tmp_path):
    whole, file, site = backup.file.read_bytes(), tmp_path / "file", tmp_path / "site"
    site.mkdir()
    (site / "fricelle.sqlite3").write_text("Years of games")
    middle, label = len(whole) // 2, "fricelle-backup.json"

    for content, reason in [
        (b"", "is not a backup"),
        (archive_of({"holiday.jpg": b""}), "is not a backup"),
        (whole[:-4], "damaged or cut short"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "damaged or cut short"),
        (archive_of({label: b'{"format": 1}', "../../stray": b""}), "damaged or cut short"),
        (archive_of({label: b'{"format": 2}'}), "a later release"),
    ]:
        file.write_bytes(content)
        refused = fricelle("restore", file, "--data", site, "--force")
        assert (refused.returncode, reason in refused.stderr) == (1, True), refused.stderr

    assert (site / "fricelle.sqlite3").read_text() == "Years of games"
    left = {path.name for path in tmp_path.rglob("*") if path.suffix != ".lock"}
    assert left == {"file", "site", "fricelle.sqlite3"}


def test_a_backup_replaces_only_a_backup_and_says_what_it_cannot_copy(backup, tmp_path):
    site, notes = backup.file.with_name("site"), tmp_path / "notes.txt"
    notes.write_text("Mine")
    for file, data, env, reason in [
        (notes, site, {}, "exists and is no backup"),
        (tmp_path / "nowhere/file", site, {}, "No such file or directory"),
        (tmp_path / "file", tmp_path, {}, "There is no site"),
        (tmp_path / "file", site, {"REDIS_URL": "redis://127.0.0.1:1"}, "deploy/backup"),
    ]:
        refused = fricelle("backup", file, "--data", data, env=env)
        assert (refused.returncode, reason in refused.stderr) == (1, True), refused.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]

    for _ in range(2):
        assert fricelle("backup", tmp_path / "file", "--data", site).returncode == 0
