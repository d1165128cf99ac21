"""The form by which anyone reports a name or a result."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_stubs_ext import StrOrPromise

from games.deals.sealed import secret_days_for
from games.limits import REPORTS, REPORTS_BY_ADDRESS
from games.models import UNSEALED, Game
from games.moderation import reports
from games.moderation.models import MAX_NOTE_LENGTH
from leaderboard.profiles import find_player
from server.accounts.ids import is_id
from server.accounts.models import Player
from server.accounts.throttling import address_of
from server.accounts.visits import ensure_player

WINS_OFFERED = 5
THE_NAME = "name"


class NoteField(forms.CharField):
    """A few lines of text, whose breaks count as one character each, as in the browser."""

    widget = forms.Textarea({"rows": 3})

    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(label=label, required=False, max_length=MAX_NOTE_LENGTH)

    def to_python(self, value: str | None) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class ReportForm(forms.Form):
    about = forms.ChoiceField(
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose what to report."))
    )
    note = NoteField(_("What is wrong? (optional)"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest, player_id: str) -> HttpResponse:
    player, asked = find_player(player_id), request.GET.get("game", "")
    wins = _reportable_wins(player, asked)
    form = ReportForm(
        request.POST if request.method == "POST" else None,
        initial={"about": asked if asked in wins else THE_NAME},
    )
    form.fields["about"].choices = [(each, each) for each in (THE_NAME, *wins)]  # type: ignore[attr-defined]
    if form.is_valid():
        REPORTS_BY_ADDRESS.require(address_of(request))
        REPORTS.require((reporter := ensure_player(request)).pk)
        game = wins.get(form.cleaned_data["about"])
        reports.report(reporter, player, game, form.cleaned_data["note"])
        return redirect(reverse("report", args=[player.pk], query={"sent": 1}))
    context = {
        "player": player,
        "form": form,
        "wins": wins.values(),
        "secret_days": secret_days_for(request.user.pk),
        "is_sent": "sent" in request.GET,
    }
    return render(request, "fricelle/moderation/report.html", context)


def _reportable_wins(player: Player, asked_id: str) -> dict[str, Game]:
    """The win whose replay the reporter came from, and the latest that anyone can see."""
    wins = reports.wins_of(player).filter(voided=False)
    asked = wins.filter(pk=asked_id) if is_id(asked_id) else wins.none()
    latest = wins.none() if player.is_unlisted else wins.filter(UNSEALED, unlisted=False)
    return {game.pk: game for game in (*asked, *latest[:WINS_OFFERED])}
