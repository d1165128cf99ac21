"""The page that asks a moderator before each remedy, and then carries it out."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods
from django_stubs_ext import StrOrPromise

from frontend.accounts.access import PlayerRequest, next_path
from frontend.moderation.pages import RECOVERY_SECRET, find_any_player, for_moderators
from frontend.moderation.reporting import NoteField
from frontend.presses import press_key
from games.deals.sealed import secret_days_for
from games.models import Game
from games.moderation import remedies, reports
from games.moderation.models import Remedy
from games.problems import Problem, ProblemError
from server.accounts.ids import is_id
from server.accounts.models import Player


class RemedyWords(NamedTuple):
    button: StrOrPromise
    consequence: StrOrPromise
    done: StrOrPromise


WORDS = {
    Remedy.VOID: RemedyWords(
        _("Void the win"),
        _(
            "It leaves every board, streak, rating, tournament and open league. Finished seasons "
            "stay as they are, and so does its replay. You can restore it later."
        ),
        _("The win is voided."),
    ),
    Remedy.RESTORE: RemedyWords(
        _("Restore the win"),
        _("A voided win is as it was before. One that is only flagged loses its flag."),
        _("The win is restored."),
    ),
    Remedy.HIDE_NAME: RemedyWords(
        _("Hide the name"),
        _("Everyone sees a made-up name in its place, which the player cannot change."),
        _("The name is hidden."),
    ),
    Remedy.SHOW_NAME: RemedyWords(
        _("Show the name again"),
        _("The player gets their name back, and can change it again."),
        _("The name is shown again."),
    ),
    Remedy.SUSPEND: RemedyWords(
        _("Suspend"),
        _(
            "They are signed out, their tokens stop working, and they leave every board and open "
            "league until you end the suspension. They can still play as a new guest."
        ),
        _("The player is suspended."),
    ),
    Remedy.REINSTATE: RemedyWords(
        _("End the suspension"),
        _("Their results come back. A guest who has played on since needs a recovery link."),
        _("The suspension has ended."),
    ),
    Remedy.RECOVER: RemedyWords(
        _("Make a recovery link"),
        _(
            "Whoever opens it becomes this guest, with their games and clubs. Make one only for "
            "someone you know to be them."
        ),
        _("The recovery link is ready."),
    ),
    Remedy.DISMISS: RemedyWords(
        _("Dismiss"),
        _("The reports leave the queue, and nothing else changes."),
        _("The reports are dismissed."),
    ),
}
_NO_LONGER = _("Nothing more was changed. That has been done already, or cannot be done now.")


class DecisionForm(forms.Form):
    reason = NoteField(_("Reason, for the log (optional)"))


@require_http_methods(["GET", "HEAD", "POST"])
@for_moderators
def decide(request: PlayerRequest, player_id: str, remedy: str) -> HttpResponse:
    if remedy not in Remedy.values:
        raise Http404
    asked, player = Remedy(remedy), find_any_player(player_id)
    game = _win_named(request, player)
    back = next_path(request) or reverse("moderation-player", args=[player.pk])
    form = DecisionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        is_done = _carry_out(request, asked, player, game, form.cleaned_data["reason"])
        messages.info(request, WORDS[asked].done if is_done else _NO_LONGER)
        return redirect(back)
    context = {
        "player": player,
        "game": game,
        "form": form,
        "words": WORDS[asked],
        "refusal": None if remedies.applies(asked, request.user, player, game) else _NO_LONGER,
        "back": back,
        "secret_days": secret_days_for(request.user.pk),
    }
    return render(request, "fricelle/moderation/decide.html", context)


def _win_named(request: PlayerRequest, player: Player) -> Game | None:
    if not (game_id := request.GET.get("game")):
        return None
    if not (is_id(game_id) and (game := reports.wins_of(player).filter(pk=game_id).first())):
        raise ProblemError(Problem.NO_SUCH_GAME)
    return game


def _carry_out(
    request: PlayerRequest, remedy: Remedy, player: Player, game: Game | None, reason: str
) -> bool:
    if remedy is not Remedy.RECOVER:
        return remedies.decide(remedy, request.user, player, game, reason)
    secret = remedies.issue_recovery_link(request.user, player, reason, press_key(request))
    request.session[RECOVERY_SECRET] = secret or ""
    return secret is not None
