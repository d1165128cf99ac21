from django.urls import path

from games.live.consumer import RaceConsumer

websocket_urlpatterns = [
    path("ws/v1/races/<code>", RaceConsumer.as_asgi()),
]
