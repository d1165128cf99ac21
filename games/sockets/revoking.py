"""Telling every web process to check a player's sockets again."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from games.outages import REDIS_OUTAGE
from games.sockets import passes
from games.store import keys
from games.store.connections import client
from server.accounts.models import Player, Token


@receiver(post_delete, sender=Token)
def on_token_deleted(instance: Token, **kwargs: Any) -> None:
    _announce(instance.player_id)


@receiver(post_delete, sender=Session)
def on_session_deleted(instance: Session, **kwargs: Any) -> None:
    if instance.expire_date > timezone.now() and (owner := instance.get_decoded().get(SESSION_KEY)):
        _announce(owner)


@receiver(post_save, sender=Player)
def on_player_saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or {"password", "is_active"} & {*update_fields}):
        _announce(instance.pk)


def _announce(player_id: str) -> None:
    def publish() -> None:
        # A process that has lost Redis checks everyone when it comes back.
        with suppress(*REDIS_OUTAGE):
            passes.void(player_id)
            client().spublish(keys.credentials(), player_id)

    transaction.on_commit(publish)
