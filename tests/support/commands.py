"""Running this clone's commands as a user would."""

import subprocess

from tests.support.server import FRICELLE, TIMEOUT_S, user_environment


def run(*command, env=None, cwd=None):
    return subprocess.run(
        command,
        env=user_environment() | {name: str(value) for name, value in (env or {}).items()},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_S,
    )


def fricelle(*arguments, env=None):
    return run(*FRICELLE, *arguments, env=env)
