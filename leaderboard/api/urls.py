from django.urls import path

from leaderboard.api import views

urlpatterns = [
    path("leaderboards/deals/<variant>/<number>", views.DealBoardView.as_view()),
]
