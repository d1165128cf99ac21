"""Finding out whether a directory's disk is full."""

import errno
import os
import tempfile
from pathlib import Path

# With less room than this, Redis would stop again within moments of starting.
ROOM_BYTES = 1024 * 1024


def is_full(directory: Path) -> bool:
    """Try a write, since the count of free blocks knows nothing of quotas or of inodes."""
    try:
        with tempfile.TemporaryFile(dir=directory) as probe:
            # Zeros would take no room on a disk that compresses.
            probe.write(os.urandom(ROOM_BYTES))
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False
