"""The file in which a process without a port reports its health. Reading it needs no Django."""

import time
from collections.abc import Iterable
from pathlib import Path

STALE_AFTER_S = 30


def write(file: Path, problems: Iterable[str]) -> None:
    # Replace the file in one step, or a reader could find it still empty, which means healthy.
    draft = file.with_name(f"{file.name}.new")
    draft.write_text("".join(f"{problem}\n" for problem in problems))
    draft.replace(file)


def read(file: Path) -> list[str]:
    """Return what is wrong with the process, which is nothing if it is healthy."""
    try:
        age_s, problems = time.time() - file.stat().st_mtime, file.read_text().splitlines()
    except (OSError, UnicodeError) as error:
        return [f"There is no heartbeat: {error}"]
    return [f"The last heartbeat was {age_s:.0f} s ago."] if age_s > STALE_AFTER_S else problems
