"""A browser's session on a real server, without the browser."""

from tests.support.commands import fricelle

_SIGN_IN = """
from django.test import Client
from server.accounts.models import Player
client = Client()
client.force_login(Player.objects.get(pk={!r}))
print(client.session.session_key)
"""


def session_cookie(program):
    """A `Cookie` header that names the same player as the program's token."""
    shell = ("manage", "shell", "--no-imports", "--command", _SIGN_IN.format(program.id))
    result = fricelle(*shell, env={"FRICELLE_DATA": program.server.data_dir})
    assert result.returncode == 0, result.stderr
    return f"fricelle_session={result.stdout.strip()}"
