from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from server.accounts.models import Player
from server.accounts.visits import current_player, ensure_player

pytestmark = [pytest.mark.usefixtures("storage"), pytest.mark.urls(__name__)]

urlpatterns = [
    path("look", lambda request: HttpResponse(str(current_player(request)))),
    path("play", lambda request: HttpResponse(ensure_player(request, "Ann").pk)),
]


def test_a_guest_is_made_when_first_needed_and_only_once(client):
    assert [*client.get("/look").cookies] == ["fricelle_browser"]
    assert not Player.objects.exists()
    assert client.post("/play").text == client.post("/play").text == Player.objects.get().pk
    assert not Player.objects.get().has_usable_password()


def test_a_guest_is_remembered_for_a_year_from_the_last_visit(client, monkeypatch, settings):
    client.post("/play")
    first_visit = timezone.now()

    def visit(day):
        monkeypatch.setattr(timezone, "now", lambda: first_visit + timedelta(days=day))
        return client.get("/look")

    renewal = visit(365)
    assert renewal.text == "Ann"
    assert renewal.cookies[settings.SESSION_COOKIE_NAME]["max-age"] >= 365 * 24 * 60 * 60
    assert Player.objects.get().last_visit == first_visit + timedelta(days=365)
    assert visit(730).text == "Ann"
    assert visit(730 + 367).text == "None"


def test_a_second_visit_on_one_day_writes_nothing(client, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now.replace(hour=1))
    client.post("/play")
    client.get("/look")
    expiry = Session.objects.get().expire_date
    monkeypatch.setattr(timezone, "now", lambda: now.replace(hour=23))
    assert not client.get("/look").cookies
    assert Session.objects.get().expire_date == expiry
