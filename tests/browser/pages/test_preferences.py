from playwright.sync_api import expect

from tests.support.reference import solution
from tests.support.table import Survey, drag, play_line, type_move
from tests.support.visitors import button, race_against, results


def page_colour(page):
    return page.evaluate("getComputedStyle(document.documentElement).colorScheme")


def test_the_switch_changes_the_language_of_pages_and_scripts_for_good(visit):
    page = visit("/deal/1")
    button(page, "Menu").click()
    button(page, "Norsk (bokmål)").click()
    expect(page.locator("[data-moves]")).to_have_text("0 trekk")
    drag(page, "21")
    expect(page.locator("[data-refusal]").first).to_have_text("Bygg nedover i vekslende kulør")
    drag(page, "1a")
    expect(page.locator("[data-announcements]")).to_contain_text("spar 6 til fri celle a")
    page.goto("/rules")
    expect(page.get_by_role("heading", level=1)).to_have_text("Slik spiller du FreeCell")


def test_a_form_still_works_after_the_first_move_has_made_a_guest(visit):
    page = visit("/deal/1")
    with page.expect_response("**/solo/start"):
        drag(page, "1a")
    page.get_by_role("button", name="Menu").click()
    button(page, "Norsk (bokmål)").click()
    expect(page.locator("[data-moves]")).to_have_text("1 trekk")


def test_the_theme_follows_the_device_until_one_is_chosen(visit):
    page = visit("/leaderboards", color_scheme="dark")
    assert page_colour(page) == "dark"
    button(page, "Menu").click()
    page.get_by_label("Light").check()
    assert page_colour(page) == "light"
    page.goto("/rules")
    assert page_colour(page) == "light"


def test_a_race_is_won_by_keyboard_with_its_events_spoken(visit, site):
    page, rival, code = race_against(visit, site)
    spoken = page.locator("[data-announcements]")
    expect(spoken).to_contain_text("Go!")
    Survey(page)
    play_line(page, solution()[:12], by=type_move)
    expect(spoken).to_contain_text("You are in the lead.")
    with rival.connect(code) as socket:
        socket.play(solution())
    expect(spoken).to_contain_text(f"{rival.name} has finished in")
    play_line(page, solution()[12:], by=type_move)
    expect(results(page).get_by_role("heading")).to_be_focused()
    expect(results(page).get_by_role("heading")).to_have_text("Place 2 of 2")
