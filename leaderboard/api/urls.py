from django.urls import path

from leaderboard.api import views

urlpatterns = [
    path("leaderboards/deals/<variant>/<number>", views.deal),
    path("leaderboards/daily/<day>", views.daily),
    path("leaderboards/months/<month>", views.month),
    path("leaderboards/streaks", views.streaks),
    path("leaderboards/win-streaks/<variant>", views.win_streaks),
    path("leaderboards/form/<variant>", views.form),
    path("leaderboards/ratings/<variant>", views.ratings),
    path("clubs/<str:club_id>/daily/<day>", views.club_daily),
    path("clubs/<str:club_id>/league/<period>/<day>", views.club_league),
    path("races/<str:code>/ratings", views.race_ratings),
    path("races/<str:code>/curves", views.race_curves),
    path("races/<str:code>/bests", views.race_bests),
    path("races/<str:code>/handicaps", views.suggested_handicaps),
    path("games/<str:game_id>/meaning", views.game_meaning),
    path("players/<str:player_id>/deals/<variant>", views.player_deals),
    path("players/<str:player_id>", views.profile),
    path("players/<str:player_id>/games", views.PlayerGames.as_view()),
]
