"""Every page, in every state that a player meets, is accessible and fits its screen."""

import pytest

from tests.support.accessibility import overflow, violations
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.table import Survey, play_line, type_move
from tests.support.visitors import DESKTOP, PHONE

LONG_NAME = "W" * 40


@pytest.fixture(
    params=[
        {"device": DESKTOP, "locale": "en-GB", "color_scheme": "light"},
        {"device": PHONE, "locale": "nb-NO", "color_scheme": "dark"},
    ],
    ids=["desktop, English, light", "phone, Norwegian, dark"],
)
def page(request, visit):
    return visit(None, **request.param)


def check(page, shown="main"):
    page.wait_for_load_state()
    page.locator(shown).first.wait_for()
    assert violations(page) == []
    assert overflow(page) <= 0, page.url


def check_dialog(page, name):
    page.locator(f"[data-opens={name}]:visible").last.click()
    check(page, f"#{name}")
    page.keyboard.press("Escape")


def test_pages_to_read(page, site):
    winner, loser = Program(site, LONG_NAME), Program(site)
    code = started_race(winner, loser)
    with winner.connect(code) as one, loser.connect(code) as other:
        one.play(solution())
        other.resign()
        game = one.await_status("finished")["seats"][0]["game"]
    series = winner.create_race(first_to=3)["code"]
    wait_for(lambda: game in page.goto("/leaderboards").text())
    for path in (
        "/leaderboards",
        "/leaderboards?number=abc",
        "/leaderboards/deals/freecell/1?all=true",
        "/leaderboards/deals/bakers/9",
        f"/replay/{game}",
        f"/r/{code}",
        f"/r/{code}?watch",
        f"/r/{series}",
        f"/r/{series}/series",
        "/replays",
        "/leaderboards/ratings/freecell",
        "/daily",
        f"/players/{winner.id}/deals",
        f"/players/{winner.id}",
        "/import",
        "/rules",
        "/help",
        "/inbox",
        "/learn",
        "/race",
        "/quick",
        "/name",
        "/continue",
        "/r/AAAAAA",
        "/nowhere",
    ):
        page.goto(path)
        page.locator("details").evaluate_all("all => all.forEach((each) => each.open = true)")
        check(page)


def test_a_clubs_pages(page, site):
    founder = Program(site, LONG_NAME)
    club = founder.call("POST", "/clubs", {"name": LONG_NAME}).body
    page.goto(f"/join/{club['invite']}")
    check(page)
    page.locator("main .primary").click()
    check(page, "[data-awaited]")
    founder.call("POST", f"/clubs/{club['id']}/leave")
    Program(site, LONG_NAME).call("POST", "/clubs/join", {"invite": club["invite"]})
    tabs = "league", "table", "records", "members", "settings", "chat", "delete"
    for path in "/clubs", "/friends", *(f"/clubs/{club['id']}/{tab}" for tab in tabs):
        assert page.goto(path).ok
        check(page)


def test_playing_alone(page):
    page.goto("/deal/1")
    check(page, "[data-card]")
    check_dialog(page, "new-game")
    check_dialog(page, "menu")
    page.keyboard.press("?")
    check(page, "#keys")
    page.keyboard.press("Escape")
    play_line(page, solution(), by=type_move)
    check(page, "[data-ending-figures] dd")
    page.goto("/deals")
    check(page)


def test_a_race(page, site):
    host = Program(site, LONG_NAME)
    code = host.create_race(deal=1, countdown_s=0)["code"]
    page.goto(f"/r/{code}")
    check(page)
    page.locator("main .primary").click()
    page.locator("summary").click()
    check(page, "[data-people] li")
    check_dialog(page, "how-to-play")
    host.start(code)
    Survey(page)
    check(page)
    page.locator("[data-opens=resign]").click()
    check(page, "#resign")
    page.locator("[data-resign]").click()
    check(page, "[data-results]")
    page.locator("[data-results] .links button:not([data-opens])").last.click()
    check(page)

    page.context.clear_cookies()
    page.goto(f"/r/{code}?watch")
    check(page, ".gallery .lane")
