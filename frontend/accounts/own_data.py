"""What the site holds on a player: seeing it, changing it, downloading and deleting."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

import orjson
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from frontend.accounts.access import PlayerRequest, for_accounts, for_players, needs_mail
from frontend.accounts.forms import ConfirmedForm, EmailForm, UsernameForm
from games.inbox.queries import notices_to_download
from games.limits import DOWNLOADS, PRIVACY_CHANGES
from games.moderation.reports import moderation_to_download
from games.puzzles.offering import puzzles_to_download
from games.tournaments.export import tournaments_of
from leaderboard.export import games_of, records_of
from server.accounts import lifecycle
from server.accounts.visits import renew_browser_secret


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "fricelle/accounts/account.html", {"sends_mail": settings.SENDS_MAIL})


@sensitive_post_parameters()
@never_cache
@for_accounts
def change_username(request: PlayerRequest) -> HttpResponse:
    account = request.user
    form = UsernameForm(request, data=request.POST or None)
    if form.is_valid():
        try:
            account.change_username(form.cleaned_data["username"])
        except ValidationError as refusal:
            form.add_error("username", refusal)
        else:
            messages.success(request, _("Saved."))
            return redirect("account")
    return render(request, "fricelle/accounts/username.html", {"form": form})


@needs_mail
@sensitive_post_parameters()
@never_cache
@for_accounts
def change_email(request: PlayerRequest) -> HttpResponse:
    account = request.user
    form = EmailForm(request, data=request.POST or None, initial={"email": account.email})
    if not form.is_valid():
        return render(request, "fricelle/accounts/email.html", {"form": form})
    account.email = form.cleaned_data["email"]
    account.save(update_fields=["email"])
    messages.success(request, _("Saved."))
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def privacy(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "fricelle/accounts/privacy.html")
    PRIVACY_CHANGES.require(request.user.pk)
    request.user.set_unlisted("unlisted" in request.POST)
    messages.success(request, _("Saved."))
    return redirect("account")


@require_safe
@never_cache
@for_players
def download(request: PlayerRequest) -> StreamingHttpResponse:
    player = request.user
    DOWNLOADS.require(player.pk)
    fields = ["id", "name", "emblem", "colour", "username", "email", "is_unlisted"]
    fields += ["created_at", "last_visit", "last_login"]
    data = {
        "player": {field: getattr(player, field) for field in fields},
        "merged_guests": list(player.merged_guests.values("id", "name", "created_at")),
        "tokens": list(player.tokens.values("name", "created_at")),
        "inbox": notices_to_download(player.pk),
        "puzzles": puzzles_to_download(player),
        "chats_connected": list(player.hooks.values("club", "host", "language")),
        **moderation_to_download(player),
        **records_of(player),
        **tournaments_of(player),
    }
    body = _with_games(data, games_of(player))
    response = StreamingHttpResponse(body, content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="fricelle.json"'
    return response


async def _with_games(data: dict[str, Any], games: Iterator[list[Any]]) -> AsyncIterator[bytes]:
    """Stream `data` as a JSON object, with the games added under "games".

    It is asynchronous, since Django would otherwise gather it all before sending any.
    """
    yield _as_json(data)[:-1] + b',"games":['
    separator = b""
    while some := await sync_to_async(lambda: _as_json(next(games, []))[1:-1])():
        yield separator + some
        separator = b","
    yield b"]}"


def _as_json(value: object) -> bytes:
    return orjson.dumps(value, DjangoJSONEncoder().default, orjson.OPT_PASSTHROUGH_DATETIME)


@sensitive_post_parameters()
@never_cache
@for_players
def delete(request: PlayerRequest) -> HttpResponse:
    form = ConfirmedForm(request, data=request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "fricelle/accounts/delete.html", {"form": form})
    lifecycle.erase(request.user)
    logout(request)
    renew_browser_secret(request)
    messages.success(request, _("You are deleted."))
    return redirect("account")
