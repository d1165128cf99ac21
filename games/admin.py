from datetime import date
from typing import Any, cast

from django.contrib import admin
from django.db.models import BooleanField, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.deals import days
from games.models import Game, Race
from games.moderation.models import Remedy
from games.moderation.remedies import decide, remedies_for
from server.accounts.models import Player

_SUSPENSIONS = {Remedy.SUSPEND, Remedy.REINSTATE}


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
    def clear_flag(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in games.filter(flagged=True).select_related("player"):
            _decide(request, Remedy.RESTORE, game.player, game)


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    actions = ["hide_names", "restore_names"]
    readonly_fields = ["id", "name", "hidden_name", "username", "created_at", "last_visit"]
    fields = [*readonly_fields, "is_active", "is_moderator"]
    # A form carries what it showed, so saving it does not undo what was decided since it opened.
    formfield_overrides = {BooleanField: {"show_hidden_initial": True}}
    list_display = ["name", "id", "username", "hidden_name", "is_moderator", "last_visit"]
    ordering = ["-last_visit"]
    search_fields = ["=id", "name", "hidden_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(merged_into=None, bot_pace="")

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        admin_user = cast(Player, request.user)
        is_fixed = {
            "is_active": obj and not {*remedies_for(admin_user, obj)} & _SUSPENSIONS,
            "is_moderator": obj and not (obj.is_account and admin_user.is_superuser),
        }
        return [*self.readonly_fields, *(name for name in is_fixed if is_fixed[name])]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "is_moderator" in form.changed_data:
            obj.save(update_fields=["is_moderator"])
        if "is_active" in form.changed_data:
            _decide(request, Remedy.REINSTATE if obj.is_active else Remedy.SUSPEND, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # A seat in a live race is in Redis, where no foreign key can protect it.
        return False

    @admin.action(description=_("Hide the selected names"), permissions=["change"])
    def hide_names(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            _decide(request, Remedy.HIDE_NAME, player)

    @admin.action(description=_("Show the selected names again"), permissions=["change"])
    def restore_names(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            _decide(request, Remedy.SHOW_NAME, player)


def _decide(request: HttpRequest, remedy: Remedy, player: Player, game: Game | None = None) -> None:
    """Act as a moderator does, so that there is one log of all such decisions."""
    decide(remedy, cast(Player, request.user), player, game)
