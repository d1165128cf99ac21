"""The HTTP API, called inside the test's own process."""

from asgiref.sync import async_to_sync
from django.test import Client

from server.accounts.models import Player, Token


class Caller:
    """Paths are relative to /api/v1. A body is JSON if it is a dict, and else sent as it is."""

    def __init__(self, token=None, player=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.player = player

    @classmethod
    def guest(cls, name, is_bot=False):
        return cls.of(Player.objects.create_guest(name, is_bot))

    @classmethod
    def of(cls, player):
        return cls(Token.objects.issue(player), player)

    def get(self, path):
        return self.client.get(f"/api/v1{path}")

    def post(self, path, body="", content_type="application/json", **options):
        return self.client.post(f"/api/v1{path}", body, content_type, **options)

    def patch(self, path, body):
        return self.client.patch(f"/api/v1{path}", body, "application/json")


def refusal(response):
    """The status and code of a response whose whole body is an error."""
    body = response.json()
    assert sorted(body) == ["code", "message"], body
    assert body["message"]
    return response.status_code, body["code"]


def text_of(response):
    """Also of a response that is streamed."""
    if not response.streaming:
        return "" if response.get("Content-Type") == "image/png" else response.text

    async def gather():
        return b"".join([part async for part in response.streaming_content])

    return async_to_sync(gather)().decode()
