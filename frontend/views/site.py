"""What browsers ask of a site, beside its pages."""

import hashlib
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django.views.i18n import JavaScriptCatalog

LOCALE = Path(__file__).parent.parent / "locale"
# As --felt-deep and --felt, for what the browser draws before any stylesheet has loaded.
THEME_COLOUR = "#0d3a29"
BACKGROUND_COLOUR = "#14523a"


@require_safe
@vary_on_headers("User-Agent")
def manifest(request: HttpRequest) -> JsonResponse:
    icons: list[dict[str, Any]] = [
        {
            "src": static(f"fricelle/images/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    # An app on an iPhone's home screen has cookies of its own, while links still open in Safari.
    is_iphone = re.search("iPhone|iPad|iPod", request.headers.get("User-Agent", ""))
    description = {
        "name": "Fricelle",
        "description": _("FreeCell against your friends"),
        "lang": translation.get_language(),
        "start_url": reverse("home"),
        "display": "browser" if is_iphone else "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": BACKGROUND_COLOUR,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    """Tells a page that a web process answers, whatever the state of Redis and the database."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("fricelle/images/icon-192.png"))


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def script_catalogue(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response = JavaScriptCatalog.as_view(packages=["frontend"])(request)
    assert isinstance(response, HttpResponse)
    response["Content-Language"] = language
    return response


@cache
def catalogue_version(language: str) -> str:
    compiled = LOCALE / language / "LC_MESSAGES" / "djangojs.mo"
    return hashlib.sha256(compiled.read_bytes()).hexdigest()[:12]


@require_safe
@ensure_csrf_cookie
# Swagger UI's stylesheet has its icons in it.
@csp_update({"img-src": [SELF, "data:"]})
def api_reference(request: HttpRequest) -> HttpResponse:
    return render(request, "fricelle/api_reference.html")
