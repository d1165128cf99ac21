from django.urls import include, path
from django.views.generic import TemplateView
from django.views.i18n import set_language

from frontend.views import (
    daily,
    ghosts,
    imports,
    leaderboards,
    matching,
    players,
    profiles,
    races,
    replays,
    screen,
    series,
    site,
    solo,
)
from leaderboard import lookup

boards = [
    path("deals/<variant>/<number>", leaderboards.deal_board, name="deal-board"),
    path("daily/<day>", leaderboards.player_board, {"find": lookup.daily}, "daily-board"),
    path("months/<month>", leaderboards.player_board, {"find": lookup.month}, "month-board"),
    path("streaks", leaderboards.player_board, {"find": lookup.streaks}, "streak-board"),
    path("form/<variant>", leaderboards.player_board, {"find": lookup.form}, "form-board"),
    path("ratings/<variant>", leaderboards.player_board, {"find": lookup.ratings}, "rating-board"),
]

urlpatterns = [
    path("", solo.home, name="home"),
    path("deal/<number>", solo.numbered_deal, name="deal"),
    path("solo/deal", solo.choose_deal, name="solo-deal"),
    path("solo/start", solo.start, name="solo-start"),
    path("race", races.race_friends, name="race-friends"),
    path("race/find", races.find, name="find-race"),
    path("quick", matching.quick_match, name="quick-match"),
    path("quick/offers", matching.list_offers),
    path("quick/bot/<pace>", matching.take_bot),
    path("quick/ghost/<game_id>", matching.take_ghost),
    path("r/<code>", races.room, name="room"),
    path("r/<code>/join", races.join, name="join"),
    path("r/<code>/series", series.podium, name="series"),
    path("r/<code>/series/renew", series.renew, name="renew-series"),
    path("r/<code>/late", ghosts.race_late, name="race-late"),
    path("r/<code>/latecomers", ghosts.latecomers),
    path("r/<code>/replay", replays.race_replay, name="race-replay"),
    path("r/<code>/screen", screen.screen, name="screen"),
    path("replays", replays.browse, name="replays"),
    path("replay/<game_id>", replays.replay, name="replay"),
    path("replay/<game_id>/all", replays.whole_race, name="whole-race"),
    path("replay/<game_id>/notation", replays.export_notation, name="export-notation"),
    path("replay/<game_id>/json", replays.export_json, name="export-json"),
    path("replay/<game_id>/race", ghosts.race_game, name="race-ghost"),
    path("replay/<game_id>/challenge", ghosts.make_challenge, name="make-challenge"),
    path("c/<challenge_id>", ghosts.challenge, name="challenge"),
    path("import", imports.paste, name="import"),
    path("import/all/<batch>", imports.listing, name="import-listing"),
    path("import/<solution_id>", imports.watch, name="imported"),
    path("daily", daily.daily, name="daily"),
    path("daily/start", daily.start),
    path("daily/practice", daily.practise, name="daily-practice"),
    path("daily/<day>", daily.daily, name="daily"),
    path("leaderboards", leaderboards.browse, name="leaderboards"),
    path("leaderboards/", include(boards)),
    path("players/<player_id>", profiles.profile, name="profile"),
    path("name", players.rename, name="rename"),
    path("", include("frontend.accounts.urls")),
    path("rules", TemplateView.as_view(template_name="fricelle/rules.html"), name="rules"),
    path(
        "learn", TemplateView.as_view(template_name="fricelle/guided_game.html"), name="guided-game"
    ),
    path("language", set_language, name="set-language"),
    path("i18n/<language>.<version>.js", site.script_catalogue, name="script-catalogue"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("alive", site.alive),
    path("favicon.ico", site.favicon),
]
