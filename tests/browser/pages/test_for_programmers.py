"""The browsable reference, and the example bot that the manual shows."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from server.data_directory import SOURCE_ROOT
from tests.support.accessibility import overflow, violations
from tests.support.matching import hear, queue_socket
from tests.support.server import TIMEOUT_S
from tests.support.visitors import PHONE, button, create_race, racer

BOT = SOURCE_ROOT / "examples" / "bot.py"


def test_the_reference_lists_the_routes_and_can_try_one(visit):
    page, asked = visit(None, PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs")
    page.get_by_role("button", name="get /api/v1/deals/{number}").last.click()
    button(page, "Try it out").click()
    page.get_by_placeholder("number").fill("1")
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"JD"')
    assert violations(page) == []
    assert overflow(page) == 0
    assert all(url.startswith(page.evaluate("location.origin")) for url in asked)


def test_the_example_bot_joins_by_the_link_and_wins_but_gets_no_quick_match(visit, site):
    host = visit()
    code = create_race(host, "Hilda", deal=1)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, BOT, f"{site.url}/r/{code}", "0"]
    with subprocess.Popen(
        command, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, text=True
    ) as bot:
        try:
            expect(host.locator("[data-people]")).to_contain_text("Example (bot)")
            button(host, "Start").click()
            output, _ = bot.communicate(timeout=TIMEOUT_S)
        finally:
            bot.kill()
    assert (bot.returncode, output.splitlines()[-1][:6]) == (0, "Won in")
    expect(racer(host, "Example (bot)")).to_have_attribute("data-status", "won")

    token = output.partition("FRICELLE_TOKEN=")[2].split()[0]
    with queue_socket(site, {"Authorization": f"Bearer {token}"}) as socket:
        assert hear(socket, type="error")["code"] == "people_only"


def test_the_manual_shows_the_bot_as_it_is():
    assert BOT.read_text() in (SOURCE_ROOT / "docs" / "bots.md").read_text()
