"""Players, their programs' tokens, and the links that hand a player to another browser."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from server.accounts.emblems import Colour, Emblem, random_colour, random_emblem
from server.accounts.ids import ID_LENGTH, derived_secret, new_id
from server.accounts.likeness import MAX_NAME_LENGTH, case_key, look_key, with_bot_label
from server.accounts.names import (
    DELETED_NAME,
    clean_name,
    generate_name,
    is_reserved,
    refuse_bot_label,
)
from server.accounts.signals import player_changed

HANDOVER_LIFETIME = timedelta(minutes=10)
NAME_TAKEN = "name_taken"
_KEY_FIELDS = ("case_key", "look_key", "name_case_key", "name_look_key")


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self, name: str = "", is_bot: bool = False) -> "Player":
        return self._create(password=None, name=name or generate_name(), is_bot=is_bot)

    def get_or_create_guest(self, player_id: str, name: str = "") -> "Player":
        now = timezone.now()
        fields: dict[str, Any] = {"name": name or generate_name(), "password": make_password(None)}
        fields |= {"created_at": now, "last_visit": now}
        return self.get_or_create(fields, pk=player_id)[0]

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        name = self.model().validate_account_name(username)
        return self._create(password, name=name, username=name, is_staff=True, is_superuser=True)

    def ensure_bot(self, player_id: str, name: str, pace: str) -> None:
        fields = {"name": name, "bot_pace": pace, "password": make_password(None)}
        fields |= {"emblem": Emblem.ROBOT, "colour": Colour.SILVER}
        self.get_or_create(fields | {"is_bot": True, "is_active": False}, pk=player_id)

    def bots(self) -> "models.QuerySet[Player]":
        return self.filter(is_bot=True)

    def unlisted(self) -> "models.QuerySet[Player]":
        return self.filter(is_unlisted=True)

    def called(self, text: str) -> "models.QuerySet[Player]":
        """Return the active and listed players who have this id, or this in their name."""
        matches = models.Q(pk=text) | models.Q(name__icontains=text)
        return self.filter(matches, is_active=True, is_unlisted=False)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(case_key=case_key(username or ""))

    def _create(self, password: str | None, **fields: Any) -> "Player":
        player = self.model(**fields)
        player.set_password(password)
        player.save(force_insert=True, using=self._db)
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who plays. A guest has no username and no usable password."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    emblem = models.CharField(_("emblem"), max_length=16, default=random_emblem, editable=False)
    colour = models.CharField(_("colour"), max_length=16, default=random_colour, editable=False)
    username = models.CharField(
        _("username"), max_length=MAX_NAME_LENGTH, unique=True, null=True, blank=True
    )
    # Both follow from the username. Their constraints decide between two who want one name.
    case_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    look_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    # The same for an account's shown name, while that is not its username.
    name_case_key = models.CharField(
        max_length=64, blank=True, default="", db_default="", db_index=True, editable=False
    )
    name_look_key = models.CharField(
        max_length=64, blank=True, default="", db_default="", db_index=True, editable=False
    )
    hidden_name = models.CharField(
        _("hidden name"), max_length=MAX_NAME_LENGTH, blank=True, editable=False
    )
    email = models.EmailField(_("e-mail address"), blank=True)
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("staff status"), default=False)
    is_moderator = models.BooleanField(_("moderator"), default=False, db_default=False)
    # The player keeps their profile and their games off public lists and boards.
    is_unlisted = models.BooleanField(_("unlisted"), default=False, db_default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    last_visit = models.DateTimeField(_("last visit"), default=timezone.now, editable=False)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, "merged_guests", null=True, editable=False
    )
    # A program that has declared itself, or one of the server's own bots.
    is_bot = models.BooleanField(_("bot"), default=False, db_default=False, editable=False)
    # Empty unless the server plays for it.
    bot_pace = models.CharField(max_length=8, blank=True, db_default="", default="", editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            # So no session, token or link can act as the server's bot, and none has a profile.
            models.CheckConstraint(
                condition=models.Q(bot_pace="") | models.Q(is_active=False),
                name="bots_are_never_active",
            )
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_bot=True), name="bots"),
            models.Index(fields=["id"], condition=models.Q(is_unlisted=True), name="unlisted"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or {"name", "username"} & {*fields}:
            self._derive_keys()
            kwargs["update_fields"] = fields and [*fields, *_KEY_FIELDS]
        try:
            with transaction.atomic():
                super().save(**kwargs)
        except IntegrityError:
            if self.username:
                self._refuse_if_taken(self.username)
            raise

    @property
    def is_account(self) -> bool:
        return self.username is not None

    @property
    def shown_name(self) -> str:
        return with_bot_label(self.name) if self.is_bot else self.name

    @property
    def may_moderate(self) -> bool:
        return self.is_moderator or self.is_superuser

    @property
    def is_erased(self) -> bool:
        return self.name == DELETED_NAME and not self.is_active

    def lock(self) -> None:
        """Read the row afresh, and hold it until the transaction ends.

        Others may still store rows that refer to it. Making them wait could deadlock.
        """
        self.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))

    def validate_name(self, text: str) -> str:
        """Return the cleaned name if this player may be shown by it. Raises ValidationError."""
        name = clean_name(text)
        if name == self.name:
            return name
        if self.hidden_name:
            raise ValidationError(_("A moderator has hidden your name. It cannot change."))
        if self.is_account:
            return self.validate_account_name(name)
        refuse_bot_label(name)
        self._refuse_if_taken(name)
        return name

    def validate_account_name(self, text: str) -> str:
        """Return the cleaned name if this player may own it as an account.

        Raises ValidationError.
        """
        name = clean_name(text)
        if is_reserved(name):
            raise ValidationError(_("This name is kept for guests. Choose one of your own."))
        refuse_bot_label(name)
        self._refuse_if_taken(name)
        return name

    @transaction.atomic
    def rename(self, name: str) -> None:
        """Change the name that others see, and never the username. Raises ValidationError."""
        self.lock()
        if self.is_active and (name := self.validate_name(name)) != self.name:
            self.name = name
            self.save(update_fields=["name"])
        # Sent even if nothing changed, so that a retry finishes what an outage left undone.
        player_changed.send(Player, player=self)

    @transaction.atomic
    def choose_emblem(self, emblem: Emblem | None = None, colour: Colour | None = None) -> None:
        """Change the emblem, its colour or both."""
        self.lock()
        self.emblem, self.colour = emblem or self.emblem, colour or self.colour
        self.save(update_fields=["emblem", "colour"])
        player_changed.send(Player, player=self)

    @transaction.atomic
    def set_unlisted(self, is_unlisted: bool) -> None:
        self.lock()
        self.is_unlisted = is_unlisted
        self.save(update_fields=["is_unlisted"])
        player_changed.send(Player, player=self)

    @transaction.atomic
    def change_username(self, text: str) -> None:
        """Change the sign-in name, and the shown name if it was the same.

        Raises ValidationError.
        """
        self.lock()
        username = self.validate_account_name(text)
        if self.name == self.username:
            self.name = username
        self.username = username
        self.save(update_fields=["name", "username"])
        player_changed.send(Player, player=self)

    def _derive_keys(self) -> None:
        # An account that came to look like an older one has no look key, and must not claim it.
        if (key := self.username and case_key(self.username)) != self.case_key:
            self.case_key, self.look_key = key, self.username and look_key(self.username)
        shown = self.hidden_name or self.name
        is_second_name = self.is_account and shown != self.username
        self.name_case_key = case_key(shown) if is_second_name else ""
        self.name_look_key = look_key(shown) if is_second_name else ""

    def _refuse_if_taken(self, name: str) -> None:
        case, look = case_key(name), look_key(name)
        alike = models.Q(case_key=case) | models.Q(look_key=look)
        alike |= models.Q(name_case_key=case) | models.Q(name_look_key=look)
        if Player.objects.filter(alike).exclude(pk=self.pk).exists():
            raise ValidationError(
                _("An account has this name, or one that looks like it. Choose another."),
                NAME_TAKEN,
            )


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player, name: str = "", key: str = "") -> str:
        """Return the token's secret, which is not stored. One random `key` makes one token."""
        secret = derived_secret("token", player.pk, key) if key else secrets.token_urlsafe(32)
        self.get_or_create({"name": name}, player=player, digest=_digest(secret))
        return secret

    def owner(self, secret: str) -> Player | None:
        return Player.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


class Token(models.Model):
    """A program's credential."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, "tokens", verbose_name=_("player"))
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    objects: ClassVar[TokenManager] = TokenManager()

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return self.id


class HandoverManager(models.Manager["Handover"]):
    def issue(self, player: Player, key: str = "", lifetime: timedelta = HANDOVER_LIFETIME) -> str:
        """Return the secret of a link that replaces the last. One random `key` gives one link."""
        secret = derived_secret("handover", player.pk, key) if key else secrets.token_urlsafe(24)
        fields = {
            "digest": _digest(secret),
            "session_hash": player.get_session_auth_hash(),
            "expires_at": timezone.now() + lifetime,
        }
        self.update_or_create(fields, player=player)
        return secret

    def owner(self, secret: str) -> Player | None:
        found = self.filter(
            digest=_digest(secret), expires_at__gt=timezone.now(), player__is_active=True
        ).first()
        if found and found.session_hash == found.player.get_session_auth_hash():
            return found.player
        return None

    def redeem(self, secret: str, browser: str) -> Player | None:
        """Use the link and return its player, or None if it is used or has expired.

        The first browser to use it may repeat the request, and no other can.
        """
        claimed = f"{secret} {browser}"
        self.filter(digest=_digest(secret)).update(digest=_digest(claimed))
        return self.owner(claimed)


class Handover(models.Model):
    """A link that lets one more browser in as a player."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64, unique=True)
    # So that a new password ends the link, as it does sessions.
    session_hash = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    objects: ClassVar[HandoverManager] = HandoverManager()

    def __str__(self) -> str:
        return self.player_id


class SitePassword(models.Model):
    """The one row for a private site's present password. A new password replaces it."""

    fingerprint = models.CharField(primary_key=True, max_length=64)
    set_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Set at {self.set_at}"


class Admission(models.Model):
    """A player who has been let into a private site. It counts while that password lasts."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.player_id


def _digest(secret: str) -> str:
    # So many random bits cannot be guessed, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
