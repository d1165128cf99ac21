"""The one directory that an installation writes to, and what lives in it."""

import errno
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

SOURCE_ROOT = Path(__file__).resolve().parent.parent
IN_A_CLONE = (SOURCE_ROOT / "pyproject.toml").exists() and (SOURCE_ROOT / "manage.py").exists()
DATABASE = "fricelle.sqlite3"
SECRET = "secret-key"
# With less room than this, Redis would stop again within moments of starting.
MIN_FREE_BYTES = 1024 * 1024


def locate() -> Path:
    """Return FRICELLE_DATA, or else `data/` in a clone, or else the user's data directory."""
    if configured := os.environ.get("FRICELLE_DATA"):
        return Path(configured).expanduser().resolve()
    return SOURCE_ROOT / "data" if IN_A_CLONE else user_data_path("fricelle")


def secret_file(directory: Path) -> Path:
    return directory / SECRET


def stored_secret(directory: Path) -> str:
    """Return the secret key in the directory, first generating it if there is none."""
    path = secret_file(directory)
    if not path.exists():
        # Linking a finished file means that processes starting together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # Without this, a power cut could leave the file empty, and the site without its key.
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def redis_socket(directory: Path) -> Path:
    """Return the path of the private Redis's socket.

    It is outside the directory, because a socket's path is limited to about 100 bytes.
    """
    digest = hashlib.sha256(os.fsencode(directory)).hexdigest()[:16]
    return Path(f"/tmp/fricelle-{os.getuid()}-{digest}/redis.sock")


def is_disk_full(directory: Path) -> bool:
    """Return whether the directory's disk is full.

    It tries a write, since the count of free blocks knows nothing of quotas or of inodes.
    """
    try:
        with tempfile.TemporaryFile(dir=directory) as probe:
            # Zeros would take no room on a disk that compresses.
            probe.write(os.urandom(MIN_FREE_BYTES))
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False
