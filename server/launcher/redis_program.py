"""Finding a Redis server to run, and installing one where that needs no privileges."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from server.launcher import LaunchError

OLDEST_REDIS = 7

_INSTALL_LINES = {
    "brew": "brew install redis",
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "zypper": "sudo zypper install redis",
    "apk": "sudo apk add redis",
}


def find_on_path() -> str | None:
    for directory in os.get_exec_path():
        for name in ("redis-server", "valkey-server"):
            # Never resolved: Debian's is a link, and Redis acts by the name it was called by.
            program = str(Path(directory, name).absolute())
            if _major_version(program) >= OLDEST_REDIS:
                return program
    return None


def find_or_install(data_dir: Path) -> str:
    if program := find_on_path():
        return program
    prefix = data_dir / "redis-program"
    own_copy = str(prefix / "bin" / "redis-server")
    if _major_version(own_copy) >= OLDEST_REDIS:
        return own_copy

    missing = f"Found no redis-server or valkey-server of version {OLDEST_REDIS} or later on PATH."
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        raise LaunchError(f"{missing} {_advice()}")
    print(f"{missing} Installing conda-forge's into {prefix}", file=sys.stderr)
    _install(conda, prefix)
    return own_copy


def checker_beside(program: str) -> str:
    """Return the redis-check-aof or valkey-check-aof that is installed with this server."""
    return program.removesuffix("server") + "check-aof"


def _major_version(program: str) -> int:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, text=True)
    except OSError:
        return 0
    match = re.search(r"\bv=(\d+)", answer.stdout)
    return int(match[1]) if match else 0


def _install(conda: str, prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted attempt left.
    command = [conda, "create", "--yes", "--quiet", "--prefix", str(prefix)]
    command += ["--override-channels", "--channel", "conda-forge", f"redis-server>={OLDEST_REDIS}"]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode != 0:
        raise LaunchError(f"{conda} could not install Redis:\n{result.stderr.strip()}\n{_advice()}")


def _advice() -> str:
    line = next((line for tool, line in _INSTALL_LINES.items() if shutil.which(tool)), None)
    how = f"with `{line}`" if line else "with your system's package manager"
    return f"Install it {how}, or set REDIS_URL to a Redis that is running."
