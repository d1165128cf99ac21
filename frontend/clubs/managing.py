"""What a club's owners can do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.clubs.forms import ClubSettingsForm
from games.clubs import actions
from games.clubs.queries import find_ownership, is_member
from games.limits import CHANGES
from games.problems import Problem, ProblemError
from server.accounts.ids import is_id
from server.accounts.models import Player
from server.accounts.visits import ensure_player

# Each with what the owner is told afterwards.
_MEASURES = {
    "promote": (actions.promote, gettext_lazy("%(name)s is now an owner.")),
    "remove": (actions.remove, gettext_lazy("%(name)s has been removed.")),
    "readmit": (actions.readmit, gettext_lazy("%(name)s is no longer kept out.")),
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change_settings(request: HttpRequest, club_id: str) -> HttpResponse:
    membership = find_ownership(club_id, request.user.pk)
    club = membership.club
    initial = {
        name: getattr(club, name.removeprefix("club_")) for name in ClubSettingsForm.base_fields
    }
    form = ClubSettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        context = {"club": club, "membership": membership, "form": form}
        return render(request, "fricelle/clubs/settings.html", context)
    details = {name.removeprefix("club_"): value for name, value in form.cleaned_data.items()}
    actions.change(club_id, _acting(request), **details)
    messages.success(request, _("Saved."))
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def member(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    """Offer to promote or remove a member, or to readmit one who was removed."""
    club = find_ownership(club_id, request.user.pk).club
    if not is_id(player_id):
        raise ProblemError(Problem.NO_SUCH_MEMBER)
    theirs = club.memberships.filter(player=player_id).first()
    if not (theirs or club.removals.filter(player=player_id).exists()):
        # Back may come to someone who has left since.
        return redirect("club-members", club_id)
    player = Player.objects.get(pk=player_id)
    if measure := _MEASURES.get(request.POST.get("measure", "")):
        take, confirmation = measure
        take(club_id, _acting(request), player_id)
        messages.success(request, confirmation % {"name": player.name})
        return redirect("club-members", club_id)
    return render(
        request, "fricelle/clubs/member.html", {"club": club, "player": player, "theirs": theirs}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def renew_invitation(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_ownership(club_id, request.user.pk).club
    if request.method != "POST":
        return render(request, "fricelle/clubs/renew.html", {"club": club})
    actions.renew_invitation(club_id, _acting(request))
    messages.success(request, _("This is the new invitation. The old one no longer works."))
    return redirect("club-members", club_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest, club_id: str) -> HttpResponse:
    if request.method != "POST":
        club = find_ownership(club_id, request.user.pk).club
        return render(request, "fricelle/clubs/delete.html", {"club": club})
    # A second press finds the club gone already.
    if is_member(club_id, request.user.pk):
        actions.delete(club_id, _acting(request))
        messages.success(request, _("The club is deleted."))
    return redirect("clubs")


def _acting(request: HttpRequest) -> Player:
    player = ensure_player(request)
    CHANGES.require(player.pk)
    return player
