"""People in real browsers."""

import json
import re
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support.accounts import PASSWORD
from tests.support.programs import Program, RaceSocket
from tests.support.server import Server

# Friends on one network use plain HTTP, where a browser withholds much that localhost is given.
HOST = "fricelle.test"
CHROMIUM_FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE_MS = 20_000

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


def named_server(data_dir, env=None, kind=Server):
    server = kind(data_dir, env=env)
    server.command += ["--public-url", f"http://{HOST}:{server.port}"]
    return server


class Visitors:
    """Opens a browser profile for each visitor, and notes every fault that their pages report."""

    def __init__(self, browser, server, host=HOST):
        self.host = host
        self.browser = browser
        self.server = server
        self.contexts = []
        self.faults = []

    def __call__(self, path="/", device=DESKTOP, **options):
        """A new visitor's page. Motion is reduced unless asked for, to keep the tests quick."""
        options = {"reduced_motion": "reduce", "locale": "en-GB"} | device | options
        context = self.browser.new_context(
            base_url=f"http://{self.host}:{self.server.port}", **options
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        context.on("console", self._hear_console)
        self.contexts.append(context)
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def post(self, url, body, headers):
        """Make a page's request without the page. Returns the answer's JSON."""
        with closing(HTTPConnection("127.0.0.1", self.server.port)) as line:
            line.request("POST", urlsplit(url).path, body, headers)
            return json.load(line.getresponse())

    def close(self):
        for context in self.contexts:
            context.close()

    def _hear_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def button(page, name):
    """Once the page has loaded: after a click that led to it, its scripts may not have run yet."""
    getattr(page, "page", page).wait_for_load_state()
    return page.get_by_role("button", name=name, exact=True)


def double_tap(control):
    """The second tap meets whatever is in that spot by then. To the page it is 150 ms later."""
    page = control.page
    control.tap(trial=True)
    box, session = control.bounding_box(), page.context.new_cdp_session(page)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    began = time.time()
    for after_s in 0, 0.15:
        for kind, points in ("touchStart", [finger]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points, "timestamp": began + after_s}
            session.send("Input.dispatchTouchEvent", touch)
    session.detach()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def create_race(page, name="", deal=None, countdown_s=0):
    """From any page, as a host does it. Returns the race's code."""
    link(page.get_by_role("banner"), "Race").click()
    page.get_by_label("Your name", exact=True).fill(name)
    button(page, "Create a race").click()
    page.locator("summary").click()
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_label("Countdown").select_option(value=str(countdown_s))
    if deal:
        page.get_by_label("Deal number").fill(str(deal))
        page.keyboard.press("Enter")
        page.locator("summary", has_text=f"#{deal}").wait_for()
    page.locator("summary").click()
    return page.locator("[data-code]").inner_text()


def join(page, code, name=""):
    page.goto(f"/r/{code}")
    page.get_by_label("Your name", exact=True).fill(name)
    button(page, "Join").click()
    button(page, "Leave").wait_for()


def race_against(visit, site, page=None, opening=(), **options):
    """A visitor in a running race on deal 1, the program that hosts it, and its code."""
    rival, page = Program(site), page or visit(None)
    code = rival.create_race(deal=1, countdown_s=0, **options)["code"]
    join(page, code, "Visitor")
    with rival.connect(code) as socket:
        rival.start(code)
        socket.play(opening)
    page.locator("[data-card]").first.wait_for()
    return page, rival, code


def second_window(page, site, code=None):
    """A socket of the same player, which is quicker than the keyboard."""
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    headers = {"Cookie": cookies, "Origin": page.evaluate("location.origin")}
    return RaceSocket(site, code or urlsplit(page.url).path.split("/")[2], headers).greeted()


def resign(page):
    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()


def racer(page, name):
    return page.locator("[data-lanes] li", has_text=whole_name(name))


def whole_name(name):
    """A pattern by which "Bo" does not find a guest whose made-up name is "Bold Salmon"."""
    return re.compile(rf"(?<![A-Za-z]){re.escape(name)}(?![a-z])")


def results(page):
    return page.locator("[data-results]:visible")


def game_on_server(page, code):
    """The visitor's own game, as the API gives it to them."""
    return page.evaluate(
        """async (code) => {
          const read = async (path) => (await fetch(`/api/v1/${path}`)).json();
          const [me, race] = await Promise.all([read("players/me"), read(`races/${code}`)]);
          return read(`games/${race.seats.find((seat) => seat.player.id === me.id).game}`);
        }""",
        code,
    )


def await_no_logs(page):
    """Wait until the server has every move that was made in this browser."""
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes(':log:'))")


def own_games(page):
    """The visitor's ended games in the archive, newest first."""
    return page.evaluate(
        """async () => {
          const read = async (path) => (await fetch(`/api/v1/${path}`)).json();
          const { id } = await read("players/me");
          return id ? (await read(`players/${id}/games`)).results : [];
        }"""
    )


def sign_up(page, name):
    page.goto("/account/sign-up")
    page.get_by_label("Your name").fill(name)
    for label in "Password", "Password again":
        page.get_by_label(label, exact=True).fill(PASSWORD)
    page.locator("main .primary").click()
    page.get_by_text("Your account is ready").wait_for()


def sign_in(page, name):
    """From the page that asks for it."""
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.wait_for_url(lambda url: "/account/sign-in" not in url)
