from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from frontend.views.site import api_reference
from games.api.errors import no_such_route
from server.health import healthz
from server.metrics import metrics

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path("metrics", metrics),
    path("api/schema", SpectacularJSONAPIView.as_view(authentication_classes=[])),
    path("api/docs", api_reference, name="api-docs"),
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("leaderboard.api.urls")),
    re_path(r"^api/", no_such_route),
    path("", include("frontend.urls")),
]

handler404 = "frontend.views.errors.not_found"
handler500 = "frontend.views.errors.server_error"
