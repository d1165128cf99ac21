"""Founding a club, being invited to one, and leaving it."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.clubs.forms import NewClubForm
from frontend.presses import press_key
from frontend.views.players import name_form, named_player
from games.clubs import actions
from games.clubs.models import Membership
from games.clubs.queries import clubs_of, find_invitation, find_membership, has_namesake, is_member
from server.accounts.visits import ensure_player

NAME_IN_USE = _(
    "A member already has this name. If that is you, open Account in the browser that you joined "
    "with, and bring your place here. Otherwise, add an initial."
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_clubs(request: HttpRequest) -> HttpResponse:
    names = name_form(request)
    form = NewClubForm(request.POST if names.is_bound else None)
    if names.is_valid() and form.is_valid():
        founder = named_player(request, names)
        return redirect(actions.found(founder, form.cleaned_data["club_name"], press_key(request)))
    clubs = [*clubs_of(request.user.pk)]
    sizes = dict(
        Membership.objects.filter(club__in=clubs).values_list("club").annotate(Count("pk"))
    )
    context = {
        "form": form,
        "name_form": names,
        "clubs": [(club, sizes.get(club.pk, 0)) for club in clubs],
    }
    return render(request, "fricelle/clubs/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Offer a place in the club. Until then, a visitor learns only its name and size."""
    club = find_invitation(invite)
    if is_member(club.pk, request.user.pk):
        return redirect(club)
    actions.require_place(club, request.user.pk)
    form = name_form(request)
    if form.is_valid():
        player = named_player(request, form)
        # This is most often a guest on a new phone, whose results would be split between two.
        if form.cleaned_data["name"] and not player.is_account and has_namesake(club.pk, player):
            form.add_error("name", NAME_IN_USE)
        else:
            return redirect(actions.join(invite, player))
    context = {"club": club, "size": club.memberships.count(), "name_form": form}
    return render(request, "fricelle/clubs/invitation.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    if request.method == "POST":
        # A second press finds the player gone already.
        if is_member(club_id, request.user.pk):
            actions.leave(club_id, ensure_player(request))
            messages.success(request, _("You have left the club."))
        return redirect("clubs")
    membership = find_membership(club_id, request.user.pk)
    others = membership.club.memberships.exclude(pk=membership.pk)
    able = others.filter(player__is_active=True)
    context = {
        "club": membership.club,
        "is_last": not others.exists(),
        "hands_over": able.exists() and not able.filter(is_owner=True).exists(),
    }
    return render(request, "fricelle/clubs/leave.html", context)
