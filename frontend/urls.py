from django.urls import path

from frontend.views import leaderboards, players, races, replays, solo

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
]
