import hashlib
import secrets
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from server.accounts.ids import ID_LENGTH, new_id
from server.accounts.names import MAX_NAME_LENGTH, generate_name


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self, name: str = "") -> "Player":
        return self._create(password=None, name=name or generate_name())

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self._create(
            password, name=username, username=username, is_staff=True, is_superuser=True
        )

    def _create(self, password: str | None, **fields: Any) -> "Player":
        player = self.model(**fields)
        player.set_password(password)
        player.save(force_insert=True, using=self._db)
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who plays. A guest has no username and no usable password."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    username = models.CharField(
        _("username"), max_length=MAX_NAME_LENGTH, unique=True, null=True, blank=True
    )
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("staff status"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    last_visit = models.DateTimeField(_("last visit"), default=timezone.now, editable=False)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, "merged_guests", null=True, editable=False
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    @property
    def is_account(self) -> bool:
        return self.username is not None


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player) -> str:
        """Return the new token's secret, which cannot be had again."""
        secret = secrets.token_urlsafe(32)
        self.create(player=player, digest=_digest(secret))
        return secret

    def owner(self, secret: str) -> Player | None:
        return Player.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


class Token(models.Model):
    """A program's credential."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, "tokens", verbose_name=_("player"))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    objects: ClassVar[TokenManager] = TokenManager()

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return self.id


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
