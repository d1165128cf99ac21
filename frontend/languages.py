import re

from django.http import HttpRequest
from django.middleware import locale

_NORWEGIAN = re.compile(r"(^|,)(\s*)n[no](?![a-z])", re.IGNORECASE)


class LocaleMiddleware(locale.LocaleMiddleware):
    """Whoever asks for Norwegian (no) or nynorsk (nn) reads bokmål sooner than English."""

    def process_request(self, request: HttpRequest) -> None:
        wanted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
        request.META["HTTP_ACCEPT_LANGUAGE"] = _NORWEGIAN.sub(r"\1\2nb", wanted)
        super().process_request(request)
