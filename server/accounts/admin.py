from django.contrib import admin
from django.http import HttpRequest

from server.accounts.models import Player


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    fields = ["id", "name", "username", "is_active", "created_at", "last_visit"]
    readonly_fields = ["id", "username", "created_at", "last_visit"]
    list_display = ["name", "id", "username", "last_visit"]
    ordering = ["-last_visit"]
    search_fields = ["=id", "name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # A seat in a live race is in Redis, where no foreign key can protect it.
        return False
