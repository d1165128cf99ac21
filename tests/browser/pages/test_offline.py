"""Playing alone while the server is really stopped."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.boards import board_after
from tests.support.clocked_server import ServerWithClock
from tests.support.reference import solution
from tests.support.server import Server, wait_for
from tests.support.table import Survey, play_line, read_board, type_move
from tests.support.visitors import (
    PHONE,
    Visitors,
    await_no_logs,
    button,
    link,
    named_server,
    own_games,
    second_window,
    sign_in,
    sign_up,
)

WEEKS_LATER = """() => {
  for (const key of Object.keys(localStorage).filter((key) => key.includes(":log:"))) {
    const log = JSON.parse(localStorage[key]);
    localStorage[key] = JSON.stringify({ ...log, at: log.at - 40 * 24 * 60 * 60 * 1000 });
  }
}"""


def win(page, number, made=0):
    play_line(page, solution(number)[made:], by=type_move)


def kept_releases(page):
    return page.evaluate("caches.keys()")


def upgrade(server):
    """Give the table's script another name, as a new release does."""
    static = server.data_dir / "static"
    manifest = json.loads((static / "staticfiles.json").read_text())
    name, new_name = "fricelle/bundles/solo.js", "fricelle/bundles/solo.0123456789ab.js"
    (static / manifest["paths"][name]).rename(static / new_name)
    manifest["stats"][new_name] = manifest["stats"].pop(manifest["paths"][name])
    manifest["paths"][name] = new_name
    (static / "staticfiles.json").write_text(json.dumps(manifest))


def await_games(page, count):
    wait_for(lambda: len(own_games(page)) >= count)
    return [(game["deal"], game["status"], game["timed"]) for game in reversed(own_games(page))]


@pytest.mark.timeout(360)
def test_games_won_offline_arrive_once_across_an_upgrade_and_a_sign_out(browser, tmp_path):
    # Unlike the other tests' host, this one may have a service worker.
    with Server(tmp_path) as server, closing(Visitors(browser, server, "127.0.0.1")) as visit:
        page = visit(None, PHONE)
        context = page.context
        sign_up(page, "Annabel")
        page.goto("/deal/3")
        with page.expect_response("**/solo/start"):
            play_line(page, solution(3)[:5], by=type_move)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        first_release = kept_releases(page)

        server.stop()
        page.reload()
        assert read_board(page) == board_after(solution(3)[:5], 3)
        assert "Annabel" not in page.content()
        play_line(page, solution(3)[5:9], by=type_move)
        for path, heading in (
            ("/rules", "How to play FreeCell"),
            ("/daily", "This needs the server"),
        ):
            page.goto(path)
            expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        page.goto("/deal/1")
        win(page, 1)
        button(page, "Next: #2").tap()
        win(page, 2)
        expect(page.locator("[data-waiting-games]")).to_have_text("Offline 3 games wait")
        assert violations(page) == []
        page.close()

        upgrade(server)
        server.start()
        page, second_tab = context.new_page(), context.new_page()
        page.goto("/rules")
        second_tab.goto("/help")
        assert await_games(page, 2) == [(1, "won", False), (2, "won", False)]
        second_tab.close()
        page.goto("/deals")
        expect(page.locator("[data-map-cards] [data-state=won]")).to_have_text(["1, won", "2, won"])
        wait_for(lambda: len(kept := kept_releases(page)) == 1 and kept != first_release)
        link(page, "Continue: #3").tap()
        wait_for(lambda: read_board(page) == board_after(solution(3)[:9], 3))

        server.stop()
        page.goto("/deal/4")
        assert "solo.0123456789ab.js" in page.content()
        win(page, 4)
        page.goto("/rules")
        page.evaluate(WEEKS_LATER)
        context.clear_cookies()
        server.start()
        sign_up(page, "Bodil")
        expect(page.locator("[data-unsent]")).to_contain_text("Another player’s moves wait")
        assert own_games(page) == []
        with page.expect_navigation():
            button(page, "Sign out").tap()
        page.goto("/account/sign-in")
        sign_in(page, "Annabel")
        assert [deal for deal, *_ in await_games(page, 3)] == [1, 2, 4]
    assert visit.faults == []


def test_on_plain_http_an_open_page_plays_on_and_says_what_needs_the_server(visit):
    page = visit("/deal/1")
    Survey(page)
    page.context.set_offline(True)
    type_move(page, solution()[0])
    page.keyboard.press("n")
    button(page, "Unseen deal").click()
    expect(page.locator("[data-error]")).to_contain_text("needs the server")
    page.get_by_label("Deal number").fill("#2")
    page.keyboard.press("Enter")
    win(page, 2)
    expect(page.locator("[data-waiting-games]")).to_have_text("Offline 2 games wait")
    link(page, "Daily").click()
    button(page.locator("#needs-server"), "Close").click()
    for _ in range(2):
        button(page, "New game").click()
        button(page.get_by_role("dialog"), "New deal").press("Enter")
        expect(page.locator("[data-deal-link]")).not_to_have_text("#2")

    page.context.set_offline(False)
    assert await_games(page, 2) == [(1, "resigned", False), (2, "won", False)]
    expect(page.locator("[data-waiting-games]")).to_be_hidden()


def test_a_win_without_signal_is_kept_though_the_game_was_given_up_elsewhere(visit, site):
    page = visit("/deal/1")
    with page.expect_response("**/solo/start") as started:
        play_line(page, solution()[:1], by=type_move)
    await_no_logs(page)
    with second_window(page, site, started.value.json()["race"]["code"]) as elsewhere:
        page.context.set_offline(True)
        win(page, 1, made=1)
        elsewhere.resign()
    page.context.set_offline(False)
    assert await_games(page, 2) == [(1, "resigned", True), (1, "won", False)]


@pytest.mark.slow
def test_a_paused_game_outlasts_a_holiday(browser, tmp_path):
    server = named_server(tmp_path, kind=ServerWithClock)
    with server, closing(Visitors(browser, server)) as visit:
        page = visit("/deal/2")
        with page.expect_response("**/solo/start"):
            play_line(page, solution(2)[:8], by=type_move)
        with page.expect_response("**/untime"):
            page.keyboard.press("s")
            button(page.get_by_role("dialog"), "Pause").press("Enter")
        await_no_logs(page)
        page.goto("/rules")
        server.advance(days=9)
        assert await_games(page, 1) == [(2, "timed_out", False)]

        page.goto("/")
        button(page, "Play on").click()
        win(page, 2, made=8)
        expect(page.locator("[data-ending-figures]")).to_contain_text("1 best 1")
        assert await_games(page, 2)[-1] == (2, "won", False)
