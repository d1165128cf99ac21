from datetime import date
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.deals import days
from games.events import games_changed
from games.models import Game, Race
from server.accounts.models import Player


class ArchiveAdmin(admin.ModelAdmin[Any]):
    """Results are what the server saw happen, so they can be read here but not changed."""

    # What is kept from staff as well while a row is sealed, since they may play too.
    sealed_fields: tuple[str, ...]

    def is_sealed(self, row: Any) -> bool:
        raise NotImplementedError

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return self.sealed_fields if obj and self.is_sealed(obj) else ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the listed filters. Any other would let a sealed field be guessed at."""
        return lookup.partition("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _is_secret(day: date | None) -> bool:
    return day is not None and day >= min(days.sealed())


@admin.register(Race)
class RaceAdmin(ArchiveAdmin):
    list_display = ["code", "kind", "variant", "host", "created_at", "finished_at"]
    list_filter = ["kind", "variant"]
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_fields = ["=code"]
    sealed_fields = ("deal",)

    def is_sealed(self, row: Race) -> bool:
        return _is_secret(row.day) or bool(row.seal_ends_at and days.now() < row.seal_ends_at)


@admin.register(Game)
class GameAdmin(ArchiveAdmin):
    list_display = ["id", "player", "variant", "number", "status", "time_ms", "count", "flagged"]
    list_filter = ["flagged", "status", "variant"]
    actions = ["clear_flag"]
    list_select_related = ["player"]
    ordering = ["-ended_at"]
    search_fields = ["=id", "=race__code", "player__name"]
    sealed_fields = ("deal", "moves", "undos", "home", "board", "history")

    def is_sealed(self, row: Game) -> bool:
        return row.sealed_until is not None or _is_secret(row.day)

    @admin.display(description=_("deal"))
    def number(self, game: Game) -> int | None:
        return None if self.is_sealed(game) else game.deal

    @admin.display(description=_("moves"))
    def count(self, game: Game) -> int | None:
        return None if self.is_sealed(game) else game.moves

    def has_review_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")

    @admin.action(description=_("Clear the flag, and rank these games"), permissions=["review"])
    @transaction.atomic
    def clear_flag(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        flagged = games.filter(flagged=True)
        owners = Player.objects.filter(pk__in=flagged.values("player")).order_by("pk")
        locked = list(owners.select_for_update(no_key=True))
        for game in flagged:
            self.log_change(request, game, "Cleared the flag.")
        flagged.update(flagged=False)
        for player in locked:
            games_changed.send(Game, player=player)
