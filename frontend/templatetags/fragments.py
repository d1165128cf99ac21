"""Parts of pages that are the same for every reader of a language, and so are rendered once."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def include_cached(name: str, **values: object) -> SafeString:
    """Like `include … with … only`, but rendered once for each language and set of values.

    The template gets neither the request nor the page's context, so nothing of one reader's can
    reach another. Pass only values of which there are few.
    """
    render = _render.__wrapped__ if settings.DEBUG else _render
    return render(name, get_language(), **values)


@lru_cache(maxsize=1024)
def _render(name: str, language: str, /, **values: object) -> SafeString:
    return render_to_string(name, values)
