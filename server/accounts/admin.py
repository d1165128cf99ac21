from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from server.accounts import lifecycle
from server.accounts.models import Player
from server.accounts.names import DELETED_NAME
from server.accounts.signals import player_changed
from server.accounts.visits import current_player, merge_current_guest, renew_browser_secret


class LoginForm(AdminAuthenticationForm):
    """The admin's sign-in, which merges the browser's guest as the site's own does."""

    def confirm_login_allowed(self, user: Player) -> None:
        super().confirm_login_allowed(user)
        if self.request and (guest := current_player(self.request)):
            if lifecycle.days_lost_by_merging(guest, into=user):
                raise ValidationError(
                    _(
                        "This browser’s guest has played a daily that you have. Sign in at "
                        "/account/sign-in first, where you can choose what becomes of its games."
                    )
                )
            merge_current_guest(self.request, user)
            renew_browser_secret(self.request)


admin.site.login_form = LoginForm


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    actions = ["hide_names", "restore_names"]
    fields = ["id", "name", "hidden_name", "username", "is_active", "created_at", "last_visit"]
    readonly_fields = ["id", "name", "hidden_name", "username", "created_at", "last_visit"]
    list_display = ["name", "id", "username", "hidden_name", "last_visit"]
    ordering = ["-last_visit"]
    search_fields = ["=id", "name", "hidden_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(merged_into=None, bot_pace="")

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        is_erased = obj is not None and obj.name == DELETED_NAME and not obj.is_active
        return [*self.readonly_fields, *["is_active"] * is_erased]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_active"])
        player_changed.send(Player, player=obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # A seat in a live race is in Redis, where no foreign key can protect it.
        return False

    @admin.action(description=_("Hide the selected names"), permissions=["change"])
    def hide_names(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            lifecycle.hide_name(player)

    @admin.action(description=_("Show the selected names again"), permissions=["change"])
    def restore_names(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            lifecycle.restore_name(player)
