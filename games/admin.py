from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.models import Game, Race


class ArchiveAdmin(admin.ModelAdmin[Any]):
    """Results are what the server saw happen, so they can be read here but not changed."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Race)
class RaceAdmin(ArchiveAdmin):
    list_display = ["code", "kind", "variant", "host", "created_at", "finished_at"]
    list_filter = ["kind", "variant"]
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_fields = ["=code"]


@admin.register(Game)
class GameAdmin(ArchiveAdmin):
    list_display = ["id", "player", "variant", "deal", "status", "time_ms", "moves", "ended_at"]
    list_filter = ["status", "variant"]
    list_select_related = ["player"]
    ordering = ["-ended_at"]
    search_fields = ["=id", "=race__code", "player__name"]
