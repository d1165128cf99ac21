"""A family's private site, from its door to a new password."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.accessibility import overflow, violations
from tests.support.programs import RaceSocket
from tests.support.reference import solution
from tests.support.server import Server
from tests.support.table import play_line, type_move
from tests.support.visitors import (
    PHONE,
    Visitors,
    await_no_logs,
    button,
    create_race,
    game_on_server,
    join,
)

FOUND_A_CLUB = """async () => {
  const headers = { "X-CSRFToken": document.cookie.match(/fricelle_csrf=(\\w+)/)[1] };
  const body = JSON.stringify({ name: "Kin" });
  return (await fetch("/api/v1/clubs", { method: "POST", headers, body })).json();
}"""


def come_in(page, password):
    page.get_by_label("The site’s password").fill(password)
    with page.expect_navigation():
        button(page, "Come in").click()


def test_an_invitation_lets_in_and_a_new_password_costs_no_move(browser, tmp_path):
    server = Server(tmp_path, env={"FRICELLE_SITE_PASSWORD": "first"})
    with server, closing(Visitors(browser, server, "127.0.0.1")) as visit:
        host = visit("/rules", PHONE)
        assert (violations(host), overflow(host)) == ([], 0)
        come_in(host, "first")
        expect(host.get_by_role("heading", level=1)).to_have_text("How to play FreeCell")
        host.wait_for_function("() => navigator.serviceWorker.controller")
        code = create_race(host, "Hilda", deal=1)
        club = host.evaluate(FOUND_A_CLUB)

        for route in "/ws/v1/races/{}", "/ws/v1/races/{}?watch", "/ws/v1/match", "/ws/{}":
            with RaceSocket(server, code, route=route) as stranger:
                assert stranger.await_close() == 4401
            assert [message["code"] for message in stranger.messages] == ["site_private"]

        friend = visit(None, PHONE)
        join(friend, code, "Finn")
        button(host, "Start").click()
        play_line(friend, solution()[:2], by=type_move)
        await_no_logs(friend)

        server.stop()
        server.env["FRICELLE_SITE_PASSWORD"] = "second"
        server.start()
        play_line(friend, solution()[2:4], by=type_move)
        expect(friend.locator("[data-note]")).to_contain_text("The site has a new password")
        assert visit(None).goto(f"/join/{club['invite']}").status == 401
        friend.reload()
        come_in(friend, "second")
        await_no_logs(friend)
        assert game_on_server(friend, code)["line"] == solution()[:4]
    assert visit.faults == []
