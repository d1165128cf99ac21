"""Moves that cannot be sent are kept, are seen to wait, and arrive in the end."""

import re
import secrets

import pytest
import redis
from playwright.sync_api import expect

from games.store import keys
from tests.support.accessibility import violations
from tests.support.accounts import PASSWORD
from tests.support.boards import board_after
from tests.support.programs import Program
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.table import Survey, play_line, read_board, type_move
from tests.support.visitors import (
    PHONE,
    await_no_logs,
    button,
    game_on_server,
    join,
    link,
    own_games,
    race_against,
    results,
    sign_in,
    sign_up,
)

LINE = solution()
START = "**/solo/start"


def outcomes(page):
    return [
        (game["status"], game["timed"], game["moves"]) for game in wait_for(lambda: own_games(page))
    ]


def with_stopped_clock(visit):
    """A deal whose first move ages only when the test says so."""
    page = visit(None)
    page.clock.install(time=1_000_000)
    page.goto("/deal/1")
    Survey(page)
    page.clock.pause_at(1_001_000)
    return page


@pytest.mark.parametrize(("away_ms", "timed"), [(500, True), (2500, False)])
def test_no_signal_at_the_first_move_costs_the_time_only_after_two_seconds(visit, away_ms, timed):
    page = with_stopped_clock(visit)
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        type_move(page, LINE[0])
    page.clock.run_for(away_ms)
    with page.expect_response(START):
        page.context.set_offline(False)
    page.clock.resume()
    play_line(page, LINE[1:], by=type_move)
    assert outcomes(page) == [("won", timed, len(LINE))]
    said = "too quick for a human hand" if timed else "it has no time"
    if not timed or own_games(page)[0]["flagged"]:
        expect(page.locator("[data-ending-caveats]")).to_contain_text(said)


def test_a_page_rendered_just_before_its_game_arrived_shows_that_game(visit):
    page = visit("/deal/1")
    Survey(page)
    page.context.set_offline(True)
    type_move(page, LINE[0])
    address_with_key = page.url
    page.context.set_offline(False)
    await_no_logs(page)

    # The server sees a stranger, and the guest's cookie is there by the time that scripts run.
    cookies = page.context.cookies()
    page.context.clear_cookies(name=re.compile("session"))

    def give_cookies_back(route):
        page.context.add_cookies(cookies)
        route.continue_()

    page.route("**/bundles/solo*.js", give_cookies_back, times=1)
    page.goto(address_with_key, wait_until="commit")
    page.wait_for_url(lambda url: "game=" in url and url != address_with_key)
    assert read_board(page) == board_after(LINE[:1])


def test_an_address_that_names_no_game_opens_the_deal(visit):
    page = visit(None)
    page.goto("/deal/1?game=nothing", wait_until="commit")
    page.wait_for_url("/deal/1")
    assert read_board(page) == board_after([])


def test_an_answer_that_is_lost_makes_no_second_guest_or_game(visit):
    page = visit("/deal/1")
    asked = []

    def lose_the_answer(route):
        # From outside the browser, so that its cookies do not come back either.
        headers = route.request.all_headers()
        asked.append(visit.post(route.request.url, route.request.post_data, headers))
        route.abort()

    page.route(START, lose_the_answer, times=1)
    with page.expect_response(START) as answer:
        play_line(page, LINE[:1])
    assert [(each["you"], each["race"]["code"]) for each in asked] == [
        (answer.value.json()["you"], answer.value.json()["race"]["code"])
    ]


def test_a_game_that_the_server_has_not_heard_of_outlives_a_reload_and_its_tab(visit):
    page = visit("/deal/1", PHONE)
    page.context.route("**/solo/*", lambda route: route.abort())
    play_line(page, LINE[:5], by=type_move)
    expect(page.locator("[data-note]")).to_contain_text("your moves are kept")
    page.reload()
    assert read_board(page) == board_after(LINE[:5])
    play_line(page, LINE[5:], by=type_move)
    expect(page.locator("[data-ending-detail]")).to_contain_text("waiting to be sent")

    page.goto("/rules")
    expect(page.locator("[data-unsent]")).to_contain_text("1 game has moves waiting")
    assert violations(page) == []
    page.context.unroute("**/solo/*")
    assert outcomes(page) == [("won", False, len(LINE))]
    expect(page.locator("[data-unsent]")).to_be_hidden()
    await_no_logs(page)


def test_a_solo_game_that_the_server_loses_goes_on_untimed(visit, site):
    page = visit("/deal/1")
    with page.expect_response(START) as started:
        play_line(page, LINE[:3])
    with redis.Redis.from_url(site.redis_url) as client:
        client.delete(keys.race(started.value.json()["race"]["code"]))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("[data-tags]")).to_have_text("untimed")
    play_line(page, LINE[3:], by=type_move)
    assert outcomes(page) == [("won", False, len(LINE))]


def test_a_log_from_the_first_release_is_sent(visit, site):
    page, _, code = race_against(visit, site)
    key = f"fricelle:log:{game_on_server(page, code)['id']}"
    log = {"format": 1, "at": page.evaluate("Date.now()"), "actions": LINE[:3]}
    page.evaluate("([key, log]) => localStorage.setItem(key, JSON.stringify(log))", [key, log])
    page.reload()
    wait_for(lambda: game_on_server(page, code)["line"] == LINE[:3])


def change_password_elsewhere(visit, name):
    """To the same one, which signs other browsers out just as well."""
    other = visit("/account/sign-in")
    sign_in(other, name)
    other.goto("/account/password")
    for field in other.locator("[type=password]").all():
        field.fill(PASSWORD)
    other.locator("main .primary").click()
    other.get_by_text("Your password is changed").wait_for()


@pytest.fixture
def account(visit):
    page, name = visit(None, PHONE), f"Carol {secrets.token_hex(3)}"
    sign_up(page, name)
    return page, name


def test_a_race_that_loses_its_seat_says_so_and_sends_its_win_after_signing_in(
    visit, site, account
):
    page, name = account
    rival = Program(site)
    code = rival.create_race(deal=1, countdown_s=0)["code"]
    join(page, code, name)
    rival.start(code)
    play_line(page, LINE[:3], by=type_move)
    change_password_elsewhere(visit, name)
    expect(page.locator("[data-signed-out]")).to_be_visible()
    assert violations(page) == []

    play_line(page, LINE[3:], by=type_move)
    expect(results(page)).to_have_count(0)
    won_at_ms = rival.race(code)["elapsed_ms"]
    link(page.locator("[data-signed-out]"), "Sign in").tap()
    wait_for(lambda: rival.race(code)["elapsed_ms"] > won_at_ms + 2000)
    sign_in(page, name)
    expect(results(page).get_by_role("heading")).to_have_text("You won")
    expect(results(page)).to_contain_text("could not be sent just then")
    assert game_on_server(page, code)["line"] == LINE


def test_a_member_who_is_signed_out_at_a_clubs_table_is_told_and_plays_on_after_signing_in(
    visit, site, account
):
    page, name = account
    rival = Program(site)
    club = rival.call("POST", "/clubs", {"name": "The Bergs"}).body
    code = rival.call("POST", f"/clubs/{club['id']}/table").body["code"]
    rival.call("PATCH", f"/races/{code}", {"deal": 1, "countdown_s": 0})
    page.goto(f"/join/{club['invite']}")
    page.locator("main .primary").press("Enter")
    page.wait_for_url(f"**/clubs/{club['id']}*")
    page.goto(f"/r/{code}")
    button(page, "Join").tap()
    button(page, "Leave").wait_for()
    rival.start(code)
    play_line(page, LINE[:3], by=type_move)
    change_password_elsewhere(visit, name)
    expect(page.locator("[data-signed-out]")).to_contain_text("Your moves are kept")
    play_line(page, LINE[3:6], by=type_move)

    other = page.context.new_page()
    other.goto("/account/sign-in")
    sign_in(other, name)
    other.close()
    expect(page.locator("[data-signed-out]")).to_be_hidden()
    wait_for(lambda: game_on_server(page, code)["line"] == LINE[:6])


def test_a_solo_game_begun_after_a_sign_out_waits_for_its_player(visit, account):
    page, name = account
    page.goto("/deal/1")
    change_password_elsewhere(visit, name)
    play_line(page, LINE, by=type_move)
    expect(page.locator("[data-signed-out]")).to_be_visible()
    page.goto("/rules")
    expect(page.locator("[data-unsent]")).to_contain_text("1 game has moves waiting")
    link(page, "Sign in").tap()
    sign_in(page, name)
    assert outcomes(page) == [("won", False, len(LINE))]


def test_a_move_in_a_second_tab_does_not_replace_a_win_that_waits(visit, site):
    page, _, code = race_against(visit, site)
    play_line(page, LINE[:3], by=type_move)
    other = page.context.new_page()
    other.goto(page.url)
    wait_for(lambda: read_board(other) == board_after(LINE[:3]))
    page.context.set_offline(True)
    play_line(page, LINE[3:], by=type_move)
    expect(other.locator("[data-note]")).to_contain_text("Reconnecting")
    button(other, "Undo").click()
    page.close()
    other.context.set_offline(False)
    wait_for(lambda: game_on_server(other, code)["line"] == LINE)


def test_a_lobby_says_that_its_player_is_signed_out_and_so_does_every_later_page(visit, account):
    page, name = account
    page.goto("/race")
    button(page, "Create a race").tap()
    button(page, "Leave").wait_for()
    change_password_elsewhere(visit, name)
    expect(page.locator("[data-signed-out]")).to_contain_text("You have been signed out")

    page.goto("/daily")
    expect(page.locator("[data-signed-out]")).to_be_visible()
    assert page.locator(".stage-bar").bounding_box()["y"] < PHONE["viewport"]["height"] - 40
    button(page, "Start").tap()
    expect(page.locator("[data-error]")).to_contain_text("You have been signed out")
    assert "fricelle_session" not in [cookie["name"] for cookie in page.context.cookies()]

    with page.expect_navigation():
        button(page, "Play as a guest").tap()
    button(page, "Start").tap()
    expect(page.locator("[data-gate]")).to_be_hidden()
    expect(page.locator("[data-signed-out]")).to_be_hidden()


def test_signing_out_of_ones_own_accord_brings_no_banner(account):
    page, _ = account
    with page.expect_navigation():
        button(page, "Sign out").tap()
    button(page, "New game").tap()
    with page.expect_response(START) as started:
        button(page, "Unseen deal").press("Enter")
    assert started.value.status == 201
    expect(page.locator("[data-signed-out]")).to_be_hidden()
