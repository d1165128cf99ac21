"""The checks that a process must pass before it may serve. Each raises CommandError."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac

from games.outages import SQL_OUTAGE
from server.accounts.models import Player
from server.data_directory import secret_file
from server.models import SecretFingerprint


def require_ready() -> None:
    """Check that the database is migrated, and is used with this SECRET_KEY."""
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not migrated. Run `fricelle manage prepare`.")
        _require_shared_secret()
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot read the database {name}: {error}") from None


def require_no_other_secret() -> None:
    """Check the SECRET_KEY if the database answers.

    This is for the worker and the solver, which have work to do even while it is down.
    """
    with suppress(*SQL_OUTAGE):
        _require_shared_secret()
    connection.close()


def _require_shared_secret() -> None:
    """Check that the database is used with this SECRET_KEY, or change to it from a fallback.

    With two secrets, each process would sign out every browser that the other had let in.
    """
    own = _digest(settings.SECRET_KEY)
    stored, _ = SecretFingerprint.objects.get_or_create(pk=1, defaults={"digest": own})
    if stored.digest in map(_digest, settings.SECRET_KEY_FALLBACKS):
        _sign_sessions_anew()
        adopt_secret()
    elif stored.digest != own:
        generated = secret_file(settings.DATA_DIR)
        if generated.exists() and _digest(generated.read_text().strip()) == stored.digest:
            raise CommandError(
                f"This database is used with another SECRET_KEY, the one in {generated}. To change "
                "to yours, start once with that file's content in SECRET_KEY_FALLBACKS."
            )
        raise CommandError(
            "This database is used with another SECRET_KEY. Give every process the same one. "
            "To change it, put the old one in SECRET_KEY_FALLBACKS; if that is lost, run "
            "`fricelle manage adopt_secret`, which signs everyone out."
        )


def adopt_secret() -> None:
    digest = _digest(settings.SECRET_KEY)
    SecretFingerprint.objects.update_or_create(pk=1, defaults={"digest": digest})


def _sign_sessions_anew() -> None:
    """Sign the stored sessions with the new secret.

    Django would do so at the next visit, but under a new cookie, which a socket cannot be given.
    """
    for session in Session.objects.iterator():
        data = session.get_decoded()
        player = Player.objects.filter(pk=data.get(SESSION_KEY)).first()
        if player and data.get(HASH_SESSION_KEY, "") in player.get_session_auth_fallback_hash():
            data[HASH_SESSION_KEY] = player.get_session_auth_hash()
            signed = Session.objects.encode(data)
            Session.objects.filter(pk=session.pk).update(session_data=signed)


def _digest(secret: str) -> str:
    return salted_hmac("fricelle fingerprint", "", secret, algorithm="sha256").hexdigest()
