from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from frontend.import_form import ImportForm, too_large_message
from frontend.presses import press_key
from games.imports.models import ImportedSolution
from games.imports.storing import store
from games.limits import IMPORTED_KB, LEAST_IMPORT_KB
from games.models import VARIANT_NAMES
from games.solutions.checking import Details, Result
from games.solutions.text import MAX_BYTES
from games.solutions.wording import explain_note, explain_refusal, with_suit_signs
from server.accounts.ids import is_id
from server.accounts.throttling import address_of

# A text somewhat over the limit is still read, so that the form can hand it back.
_LARGEST_REQUEST = 2 * MAX_BYTES


# The token is checked a step later, since finding it means parsing the whole body.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def paste(request: HttpRequest) -> HttpResponse:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > _LARGEST_REQUEST:
        return _form_page(request, ImportForm(), is_too_large=True)
    return _paste(request)


@csrf_protect
def _paste(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_bound:
        IMPORTED_KB.require(address_of(request), max(form.size // 1000, LEAST_IMPORT_KB))
    if not form.is_valid():
        return _form_page(request, form)
    first, *others = store(form.solutions, form.cleaned_data["variant"], press_key(request))
    return redirect("import-listing", first.batch) if others else redirect(_address(first))


@require_safe
def listing(request: HttpRequest, batch: str) -> HttpResponse:
    if not is_id(batch):
        raise Http404
    found = get_list_or_404(ImportedSolution.objects.order_by("position"), batch=batch)
    context = {
        "solutions": [_present(solution) for solution in found],
        "won": sum(solution.result == Result.WON for solution in found),
    }
    return render(request, "fricelle/imports/listing.html", context)


@require_safe
def watch(request: HttpRequest, solution_id: str) -> HttpResponse:
    if not is_id(solution_id):
        raise Http404
    found = get_object_or_404(ImportedSolution, pk=solution_id)
    solution = _present(found)
    recording = {
        "title": solution["title"],
        "rules": {"variant": found.variant, "cells": found.cells, "autoplay": found.autoplay},
        "layout": found.layout,
        "history": [
            {"seq": seq, "at_ms": 0, "type": "move", "move": move}
            for seq, move in enumerate(found.line, start=1)
        ],
        "timed": False,
    }
    has_others = ImportedSolution.objects.filter(batch=found.batch, position=1).exists()
    context = {"solution": solution, "recording": recording, "batch": has_others and found.batch}
    return render(request, "fricelle/imports/solution.html", context)


def _form_page(request: HttpRequest, form: ImportForm, is_too_large: bool = False) -> HttpResponse:
    context = {
        "form": form,
        "max_bytes": MAX_BYTES,
        "too_large": too_large_message(),
        "is_too_large": is_too_large,
    }
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE if is_too_large else HTTPStatus.OK
    return render(request, "fricelle/imports/paste.html", context, status=status)


def _present(solution: ImportedSolution) -> dict[str, Any]:
    game = VARIANT_NAMES[solution.variant]
    name = f"{game} #{solution.deal}" if solution.deal else str(game)
    return {
        "address": _address(solution),
        "name": name,
        "remark": solution.remark,
        "title": f"{name} {solution.remark}".rstrip(),
        "result": solution.result,
        "moves": len(solution.line),
        "home": solution.home,
        "refusal": solution.refusal and explain_refusal(solution.refusal, gettext, with_suit_signs),
        "notes": [explain_note(_with_game_named(note), gettext) for note in solution.notes],
    }


def _address(solution: ImportedSolution) -> str:
    """One that fails opens at the position where it stopped."""
    query = None if solution.result == Result.WON else {"move": len(solution.line)}
    return reverse("imported", args=[solution.pk], query=query)


def _with_game_named(note: Details) -> Details:
    variant = note.get("variant")
    return note | {"variant": str(VARIANT_NAMES[str(variant)])} if variant else note
