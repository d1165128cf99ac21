from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import set_language

from frontend.views import leaderboards, players, races, replays, site, solo

urlpatterns = [
    path("", solo.home, name="home"),
    path("deal/<number>", solo.numbered_deal, name="deal"),
    path("solo/deal", solo.choose_deal, name="solo-deal"),
    path("solo/start", solo.start, name="solo-start"),
    path("race", races.race_friends, name="race-friends"),
    path("race/find", races.find, name="find-race"),
    path("r/<code>", races.room, name="room"),
    path("r/<code>/join", races.join, name="join"),
    path("replay/<game_id>", replays.replay, name="replay"),
    path("leaderboards", leaderboards.browse, name="leaderboards"),
    path("leaderboards/deals/<variant>/<number>", leaderboards.deal_board, name="deal-board"),
    path("name", players.rename, name="rename"),
    path("rules", TemplateView.as_view(template_name="fricelle/rules.html"), name="rules"),
    path(
        "learn", TemplateView.as_view(template_name="fricelle/guided_game.html"), name="guided-game"
    ),
    path("language", set_language, name="set-language"),
    path("i18n/<language>.<version>.js", site.script_catalogue, name="script-catalogue"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("favicon.ico", site.favicon),
]
