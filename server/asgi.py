import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "server.settings")
http_application = get_asgi_application()

# Only now that Django is set up can models be imported.
from games.live.routing import socket_router  # noqa: E402
from server.proxies import BehindProxies  # noqa: E402
from server.web.tuning import lifespan  # noqa: E402

application = BehindProxies(
    ProtocolTypeRouter(
        {"http": http_application, "websocket": socket_router, "lifespan": lifespan}
    ),
    settings.TRUSTED_PROXIES,
)
