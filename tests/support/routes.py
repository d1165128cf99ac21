"""Every route of the site, as the URLconf has it."""

import re
from urllib.parse import quote

from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def all_routes(patterns=None, prefix="/"):
    """Each is spelled like "/r/{code}/join"."""
    routes = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        spelled = _PARAMETER.sub(lambda found: f"{{{found[1] or found[2]}}}", str(each.pattern))
        route = prefix + spelled.strip("^$")
        routes += all_routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
    return routes


def parameters_of(route):
    return re.findall(r"\{(\w+)\}", route)


def address(route, values):
    return route.format_map(
        {
            name: quote(str(values[name]), "", errors="surrogatepass")
            for name in parameters_of(route)
        }
    )
