import re

import redis
from playwright.sync_api import expect

from tests.support.accessibility import overflow, violations
from tests.support.matching import await_match
from tests.support.programs import Program
from tests.support.server import wait_for
from tests.support.visitors import PHONE, button, racer


def test_a_stranger_is_offered_a_bot_and_another_is_matched(visit, site):
    site.wait_for_solver()
    page = visit("/quick", device=PHONE)
    expect(button(page, "Find a race")).to_be_visible()
    assert "session" not in str(page.context.cookies())

    button(page, "Find a race").click()
    expect(page.get_by_role("status")).to_contain_text("online")
    with redis.Redis.from_url(site.redis_url) as client:
        # As if the wait were over, since other tests' players may still count as online.
        (waiting,) = wait_for(lambda: client.zrange("fricelle:{match}:queue", 0, -1))
        client.zincrby("fricelle:{match}:queue", -15_000, waiting)
    offer = page.get_by_role("button", name="Race a bot")
    expect(offer).to_contain_text("about 3:00")
    assert violations(page) == []
    assert overflow(page) <= 0
    offer.click()
    expect(racer(page, "Mina (bot)")).to_be_visible()

    page = visit("/race")
    button(page, "Quick match").click()
    expect(page.get_by_role("status")).to_contain_text("online")
    page.reload()
    code = await_match(Program(site, "Bo"))
    expect(page).to_have_url(re.compile(f"/r/{code}$"))
    expect(racer(page, "Bo")).to_be_visible()
