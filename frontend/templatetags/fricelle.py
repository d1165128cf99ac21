import segno
from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from frontend.modules import imported_by
from games.freecell.rules import Variant
from games.models import VARIANT_NAMES

register = template.Library()


@register.filter
def duration(milliseconds: int) -> str:
    """As 1:23.4, or 2:01:23.4. Cut and not rounded, as a stopwatch shows it."""
    seconds, tenths = divmod(milliseconds // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    head = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{head}:{seconds:02}{get_format('DECIMAL_SEPARATOR')}{tenths}"


@register.filter
def variant_name(variant: str) -> str:
    return str(VARIANT_NAMES[variant])


@register.simple_tag
def deal_url(variant: str, number: int) -> str:
    query = None if variant == Variant.FREECELL else {"variant": variant}
    return reverse("deal", args=[number], query=query)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def qr_code(text: str) -> SafeString:
    code = segno.make_qr(text, error="m")
    return mark_safe(code.svg_inline(border=2, omitsize=True, svgclass=None, lineclass=None))


@register.simple_tag
def stylesheets(*names: str) -> SafeString:
    addresses = ((static(f"fricelle/css/{name}.css"),) for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', addresses)


@register.simple_tag
def module(name: str) -> SafeString:
    """A script, with all that it imports named up front so that they load side by side."""
    path = f"fricelle/{name}.js"
    imports = ((static(each),) for each in imported_by(path))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>{}', static(path), preloads)
