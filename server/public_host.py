"""Middleware for a site behind a tunnel or proxy, even one of which only the URL is known."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _


class PublicHostMiddleware(MiddlewareMixin):
    """Explains a refused host name to the visitor, and adds the HSTS header."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        try:
            request.get_host()
        except DisallowedHost:
            explanation = _(
                "Fricelle does not answer at this address. If you run this server behind a tunnel "
                "or a proxy, start it with --public-url followed by the address in your browser."
            )
            return HttpResponseBadRequest(explanation, content_type="text/plain; charset=utf-8")
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django sends this only on requests that it knows to be https, which it learns only
        # from a trusted proxy. Browsers ignore it over plain HTTP, so it can go to everyone.
        if settings.SECURE_HSTS_SECONDS:
            response.setdefault(
                "Strict-Transport-Security", f"max-age={settings.SECURE_HSTS_SECONDS}"
            )
        return response
