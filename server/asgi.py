import os
from importlib import import_module

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "server.settings")
http_application = get_asgi_application()
# Django would import the views at the first request, while every socket waited.
import_module(settings.ROOT_URLCONF)

# Only now that Django is set up can models be imported.
from games.sockets.heartbeat import WithHeartbeat  # noqa: E402
from games.sockets.routing import socket_router  # noqa: E402
from server.proxies import BehindProxies  # noqa: E402
from server.web.collector import collector  # noqa: E402
from server.web.crowds import TakingTurns  # noqa: E402
from server.web.tuning import lifespan  # noqa: E402

router = ProtocolTypeRouter(
    {
        "http": TakingTurns(collector.watching(http_application)),
        "websocket": collector.counting_sockets(socket_router),
        "lifespan": lifespan,
    }
)
application = BehindProxies(WithHeartbeat(router), settings.TRUSTED_PROXIES)
