from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from frontend.forms import DealForm, first_error
from frontend.views.errors import error_page
from games.freecell.winnable import is_known_lost
from leaderboard import boards, recent
from leaderboard.ranking import BadCursorError, Cursor, read_page


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    form = DealForm(request.GET if "number" in request.GET else None)
    if form.is_valid():
        return redirect("deal-board", form.cleaned_data["variant"], form.cleaned_data["number"])
    context = {"form": form, "races": recent.races(), "wins": recent.wins()}
    return render(request, "fricelle/leaderboards.html", context)


@require_safe
def deal_board(request: HttpRequest, **path: str) -> HttpResponse:
    form = DealForm(path)
    if not form.is_valid():
        return error_page(request, first_error(form), HTTPStatus.NOT_FOUND)
    variant, number = form.cleaned_data["variant"], form.cleaned_data["number"]
    try:
        after = Cursor.parse(request.GET["after"]) if "after" in request.GET else None
    except BadCursorError:
        return redirect("deal-board", variant, number)
    context = {
        "variant": variant,
        "number": number,
        "is_unwinnable": is_known_lost(variant, number),
        "page": read_page(boards.fastest(variant, number), after),
        "races": recent.races(variant=variant, deal=number),
    }
    return render(request, "fricelle/deal_board.html", context)
