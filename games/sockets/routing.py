from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.sockets.match_consumer import MatchConsumer
from games.sockets.race_consumer import NoSuchRouteConsumer, RaceConsumer

# Channels borrows Django's patterns, whose types know only of HTTP views.
_routes: list[Any] = [
    path("ws/v1/races/<code>", RaceConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/match", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchRouteConsumer.as_asgi()),  # type: ignore[arg-type]
]
socket_router = URLRouter(_routes)
