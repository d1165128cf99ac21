"""Hints, the light, the way back and the review, with the real solver."""

import re

import pytest
from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.browser.pages.test_replays import recorded
from tests.support.accessibility import overflow, violations
from tests.support.boards import board_after
from tests.support.reference import solution
from tests.support.table import play_line, read_board, type_move
from tests.support.visitors import PHONE, button, link

# On deal 1. No move is left after it.
LOSING_LINE = ["1c", "6a", "4d", "7b", "87", "58", "52"]
LOSING_MOVE = 6
WAY_BACK = "Take me back to the last winnable position"


@pytest.fixture(autouse=True)
def _solver(site):
    site.wait_for_solver()


def coach(page):
    return page.get_by_role("group", name="Help")


def test_hints_alone_win_a_game_that_is_marked_only_after_a_warning(visit):
    page = visit("/deal/617", PHONE)
    button(page, "Hint").tap()
    expect(coach(page)).to_contain_text("marks a game as assisted")
    assert "fricelle_session" not in [cookie["name"] for cookie in page.context.cookies()]
    button(page, "Help me anyway").tap()
    expect(page.locator(".card.pointed").first).to_be_visible()
    expect(page.locator("[data-announcements]")).to_contain_text(re.compile(r" of \w+ to .+: "))
    assert (
        page.locator("[data-arrow]").bounding_box()
        == page.locator("[data-cards]").first.bounding_box()
    )
    assert read_board(page) == deal(617).to_data()
    assert violations(page) == []

    ending = page.locator("[data-ending]:not([hidden])")
    while not ending.count():
        page.keyboard.press("p")
        page.locator("[data-hint].armed").or_(ending).wait_for()
    expect(ending).to_contain_text(re.compile("You won.*assisted", re.S))


def test_consent_is_a_press_of_its_own_in_each_game_and_the_table_shows_it(visit):
    page = visit("/deal/617", PHONE)
    for _ in range(2):
        button(page, "Hint").tap()
        expect(button(page, "Help me anyway")).to_be_visible()
        button(page, "Hint").tap()
        page.keyboard.press("p")
        expect(button(page, "Help me anyway")).to_be_visible()
        expect(page.locator("[data-tags]")).to_have_text("")
        button(page, "Help me anyway").tap()
        expect(page.locator("[data-tags]")).to_have_text("assisted")
        expect(page.locator("[data-tags]")).to_be_visible()
        button(page, "New game").tap()
        button(page, "New deal").press("Enter")
        expect(page.locator("[data-tags]")).to_have_text("")


def test_a_lost_game_leads_back_and_the_light_stays_with_that_game(visit):
    page = visit("/deal/1")
    play_line(page, LOSING_LINE, by=type_move)
    button(page, WAY_BACK).click()
    page.get_by_label("Still winnable?").check()
    expect(page.locator("[data-verdict]")).to_have_text("No")
    assert violations(page) == []
    button(page, WAY_BACK).click()
    expect(page.locator("[data-verdict]")).to_have_text("Yes")
    assert read_board(page) == board_after(LOSING_LINE[: LOSING_MOVE - 1])

    button(page, "New game").click()
    page.get_by_label("Difficulty").select_option("hard")
    button(page, "New deal").click()
    expect(page.locator("[data-note]")).to_contain_text("No deal of that difficulty was ready")
    expect(coach(page)).to_be_hidden()
    link(page, "Last game: where did I lose it?").click()
    expect(page.get_by_role("heading", name="It could still be won")).to_be_visible()


def test_a_late_hint_is_dropped_and_an_unseen_deal_has_none(visit):
    page, held = visit("/deal/1"), []
    page.route("**/hint", lambda route: held.append(route))
    button(page, "Hint").click()
    with page.expect_request("**/hint"):
        button(page, "Help me anyway").click()
    play_line(page, solution()[:1], by=type_move)
    with page.expect_request("**/hint"):
        button(page, "Hint").click()
    expect(coach(page)).to_contain_text("Thinking")
    reason = {"card": None, "message": "is too late"}
    held[0].fulfill(json={"verdict": "winnable", "move": "1d", "reason": reason})
    held[1].fulfill(status=503, json={"code": "solver_away", "message": ""})
    expect(coach(page)).to_contain_text("The solver is not running")
    expect(page.locator(".card.pointed")).to_have_count(0)

    button(page, "New game").click()
    button(page, "Unseen deal").click()
    expect(page.locator("[data-hint]")).to_be_hidden()


def test_a_review_shows_the_losing_move_and_plays_on_from_before_it(visit, site):
    game = recorded(site, ["8a", "undo", *LOSING_LINE, "resign"])["seats"][0]["game"]
    page = visit(f"/replay/{game}#review", PHONE)
    expect(page.get_by_role("heading", name=f"Move {LOSING_MOVE} lost it")).to_be_visible()
    expect(page.locator("[data-flag=losing]")).to_contain_text(f"{LOSING_MOVE}.")
    expect(page.locator("[data-when]")).to_have_text([f"after move {LOSING_MOVE - 1}"] * 2)
    assert read_board(page) == board_after(LOSING_LINE[: LOSING_MOVE - 1])
    assert (violations(page), overflow(page)) == ([], 0)

    button(page, "Show a better move").tap()
    expect(page.locator(".card.pointed").first).to_be_visible()
    # It takes the other's place, where so quick a tap would be half of a double one.
    button(page, "Try it").press("Enter")
    button(page, "Hint").tap()
    expect(coach(page)).to_contain_text("Press Hint again", use_inner_text=True)


def test_a_review_says_what_is_unknown_and_can_be_asked_for_again(visit, site):
    game = recorded(site, [*LOSING_LINE, "resign"])["seats"][0]["game"]
    page = visit(f"/replay/{game}")
    refusal = {"code": "deal_in_play", "message": "Finish it first."}
    page.route("**/verdict", lambda route: route.fulfill(status=403, json=refusal), times=1)
    button(page, "Review this game").click()
    expect(page.locator("[data-review-status]")).to_have_text("Finish it first.")

    def with_a_gap(route):
        answer = route.fetch(url=route.request.url.replace("fricelle.test", "127.0.0.1")).json()
        route.fulfill(json=answer | {"losing_move": None, "first_lost": LOSING_MOVE + 1})

    page.route("**/verdict", with_a_gap)
    button(page, "Review this game").click()
    expect(page.locator("[data-review-text]")).to_contain_text("unknown")
    expect(page.locator("[data-flag=unknown]")).to_have_count(2)
    expect(page.locator("[data-turn=played]")).to_be_hidden()


def test_a_deal_drawn_ahead_of_time_is_announced_as_the_difficulty_asked_for(visit):
    page = visit(None)
    spare = {"deal": 617, "variant": "freecell", "difficulty": None, "deal_difficulty": "easy"}
    page.route("**/solo/deal?*", lambda route: route.fulfill(json=spare))
    with page.expect_response("**/solo/deal?*"):
        page.goto("/deal/1")
    button(page, "New game").click()
    page.get_by_label("Difficulty").select_option("easy")
    button(page, "New deal").click()
    expect(page.locator("[data-note]")).to_have_text("Easy deal")
