import pytest

from games.daily import challenge, days
from games.models import Daily
from tests.support.reference import SOLUTIONS

# The largest that has a known solution, so that its digits turn up nowhere by chance.
TODAYS_DEAL = max(row["deal"] for row in SOLUTIONS if row["variant"] == "freecell")


@pytest.fixture
def todays_deal(storage, monkeypatch):
    """Drawn already, and on a day that cannot end while the test runs."""
    today = days.today()
    Daily.objects.create(day=today, deal=TODAYS_DEAL)
    monkeypatch.setattr(days, "today", lambda: today)
    monkeypatch.setattr(challenge, "draw", lambda day: Daily.objects.get(day=today))
    return TODAYS_DEAL
