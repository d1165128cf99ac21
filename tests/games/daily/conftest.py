import pytest

from games.daily import challenge
from games.deals import days
from games.models import Daily
from tests.support.reference import LONG_DEAL


@pytest.fixture
def todays_deal(storage, monkeypatch):
    """Drawn already, and on a day that cannot end while the test runs."""
    today = days.today()
    Daily.objects.create(day=today, deal=LONG_DEAL)
    monkeypatch.setattr(days, "today", lambda: today)
    monkeypatch.setattr(challenge, "draw", lambda day: Daily.objects.get(day=today))
    return LONG_DEAL
