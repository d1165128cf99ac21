"""The service worker, and the pages that it keeps for when the server cannot be reached.

They are rendered without a request, so they hold nothing of any player's.
"""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.forms import SoloForm

_TEMPLATES = {
    "table": "fricelle/home.html",
    "rules": "fricelle/rules.html",
    "notice": "fricelle/needs_server.html",
}


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs this again whenever its text differs, so the text names the release."""
    language = request.GET.get("language", settings.LANGUAGE_CODE)
    release = {
        "version": _version(_known(language)),
        "pages": {name: reverse("offline-page", args=[language, name]) for name in _TEMPLATES},
        "hasHashedFiles": not settings.STATIC_FROM_SOURCE,
    }
    script = json.dumps(static("fricelle/bundles/service-worker.js"))
    text = f"self.release = {json.dumps(release)};\nimportScripts({script});\n"
    return HttpResponse(text, content_type="text/javascript")


@require_safe
@cache_control(no_cache=True)
def page(request: HttpRequest, language: str, name: str) -> HttpResponse:
    if name not in _TEMPLATES:
        raise Http404
    return HttpResponse(_render(_known(language), name), headers={"Content-Language": language})


def _known(language: str) -> str:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    return language


@cache
def _version(language: str) -> str:
    """The pages name every file that they use by its hash, so their text stands for those too."""
    text = "".join(_render(language, name) for name in _TEMPLATES)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def _render(language: str, name: str) -> str:
    with translation.override(language):
        context = {"is_offline": True, "opening": None, "form": SoloForm()}
        return render_to_string(_TEMPLATES[name], context)
