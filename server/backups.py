"""Copying one machine's site into a file while it runs, and bringing it back.

Each raises BackupError. A backup is a gzipped tar of the data directory's lasting files.
"""

import gzip
import json
import os
import re
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from server.data_directory import DATABASE, SECRET

FORMAT = 1
# It comes first in the file, and says what the file is.
LABEL = "fricelle-backup.json"
REDIS_FILES = Path("redis/appendonlydir")
REDIS_MANIFEST = REDIS_FILES / "appendonly.aof.manifest"
# The database is last, so that a restore which is cut off leaves no site that looks whole.
SITE = (SECRET, "redis", f"{DATABASE}-wal", f"{DATABASE}-shm", DATABASE)

_MEMBER = re.compile(rf"{LABEL}|{DATABASE}|{SECRET}|{REDIS_FILES}/appendonly\.aof[\w.]*")
_UNREADABLE = (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError)


class BackupError(Exception):
    pass


def has_site(data_dir: Path) -> bool:
    return (data_dir / DATABASE).exists()


def back_up(data_dir: Path, file: Path) -> None:
    """Write the backup. `file` is replaced only if it is an earlier one, and only at the end.

    Redis is copied before SQL. A game that leaves the one for the other in between is then in
    both, and the worker reconciles those. In the other order it would be in neither.
    """
    if not (has_site(data_dir) and (data_dir / REDIS_MANIFEST).exists()):
        raise BackupError(f"There is no site in {data_dir}. Name its directory with --data.")
    if file.exists() and not _is_backup(file):
        raise BackupError(f"{file} exists and is no backup. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(prefix=".fricelle-backup-", dir=file.parent) as work:
            draft, label, database = Path(work, "draft"), Path(work, LABEL), Path(work, DATABASE)
            label.write_text(json.dumps({"format": FORMAT}))
            # It holds the key to every session.
            draft.touch(mode=0o600)
            with tarfile.open(draft, "w:gz", compresslevel=6) as archive:
                archive.add(label, LABEL)
                with _redis_files(data_dir) as redis_files:
                    _copy_database(data_dir / DATABASE, database)
                    for member, source in redis_files:
                        archive.addfile(member, source)
                archive.add(database, DATABASE)
                if (data_dir / SECRET).exists():
                    archive.add((data_dir / SECRET).resolve(), SECRET)
            _sync(draft)
            draft.replace(file)
        _sync(file.parent)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"Could not write {file}: {_cause(error)}.") from None


def restore(file: Path, data_dir: Path) -> Path | None:
    """Put a backup into a directory that nothing is using. Returns where its old site has gone."""
    try:
        with tempfile.TemporaryDirectory(prefix=".restoring-", dir=data_dir) as work:
            _unpack(file, Path(work))
            replaced = _set_aside(data_dir)
            for name in SITE:
                if (unpacked := Path(work, name)).exists():
                    unpacked.rename(data_dir / name)
        _sync(data_dir)
    except OSError as error:
        raise BackupError(f"Could not restore {file}: {_cause(error)}.") from None
    return replaced


@contextmanager
def _redis_files(data_dir: Path) -> Iterator[list[tuple[tarfile.TarInfo, IO[bytes]]]]:
    """Open Redis's files, each with the size that it has now.

    Redis only appends to them, so that much of them is its state at one moment. If it rewrites
    them just then, its manifest changes, and they are opened again.
    """
    while True:
        with ExitStack() as opened:
            manifest = (data_dir / REDIS_MANIFEST).read_text()
            names = [REDIS_MANIFEST.name, *re.findall(r"^file (\S+)", manifest, re.MULTILINE)]
            files = []
            try:
                for path in (REDIS_FILES / name for name in names):
                    source = opened.enter_context((data_dir / path).open("rb"))
                    member = tarfile.TarInfo(str(path))
                    member.size = os.fstat(source.fileno()).st_size
                    files.append((member, source))
            except FileNotFoundError:
                if (data_dir / REDIS_MANIFEST).read_text() == manifest:
                    raise
            if (data_dir / REDIS_MANIFEST).read_text() == manifest:
                yield [*files]
                return


def _copy_database(source: Path, target: Path) -> None:
    """Copy it as of one moment. Its writers go on meanwhile."""
    with closing(sqlite3.connect(source, timeout=30)) as database:
        database.execute("VACUUM INTO ?", [str(target)])


def _is_backup(file: Path) -> bool:
    try:
        with tarfile.open(file, "r:gz") as archive:
            return getattr(archive.next(), "name", "") == LABEL
    except (OSError, *_UNREADABLE):
        return False


def _unpack(file: Path, target: Path) -> None:
    """Write out the backup's files, and check that they are whole."""
    if not _is_backup(file):
        raise BackupError(f"{file} is not a backup that `fricelle backup` has made.")
    (target / REDIS_FILES).mkdir(parents=True)
    try:
        with gzip.open(file) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                source = member.isfile() and archive.extractfile(member)
                if not (source and _MEMBER.fullmatch(member.name)):
                    raise ValueError(member.name)
                _write(source, target / member.name)
                if member.name == LABEL:
                    _require_known_format(file, target / LABEL)
            # The checksum is at the very end.
            stream.read()
        if not (has_site(target) and (target / REDIS_MANIFEST).exists()):
            raise EOFError
    except _UNREADABLE:
        raise BackupError(f"{file} is damaged or cut short. Nothing was changed.") from None


def _require_known_format(file: Path, label: Path) -> None:
    if json.loads(label.read_text())["format"] != FORMAT:
        raise BackupError(f"{file} was made by a later release of Fricelle. Upgrade this one.")


def _write(source: IO[bytes], path: Path) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as target:
        shutil.copyfileobj(source, target)
    _sync(path)


def _set_aside(data_dir: Path) -> Path | None:
    found = [data_dir / name for name in reversed(SITE) if (data_dir / name).exists()]
    if not found:
        return None
    prefix = f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-"
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=data_dir))
    for path in found:
        path.rename(aside / path.name)
    return aside


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
