from django.urls import path

from frontend.moderation import deciding, pages, reporting

urlpatterns = [
    path("players/<player_id>/report", reporting.report, name="report"),
    path("moderation", pages.queue, name="moderation"),
    path("moderation/log", pages.log, name="moderation-log"),
    path("moderation/players", pages.search, name="moderation-search"),
    path("moderation/players/<player_id>", pages.player_page, name="moderation-player"),
    path("moderation/players/<player_id>/<remedy>", deciding.decide, name="decide"),
]
