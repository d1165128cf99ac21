"""A report, from the player who makes it to the moderator who acts on it."""

from playwright.sync_api import expect

from tests.support.accessibility import overflow, violations
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.visitors import PHONE, button, link, sign_up


def test_a_reported_win_is_watched_and_voided(visit, site):
    cheat = Program(site, "Too Quick")
    with cheat.connect(started_race(cheat)) as socket:
        socket.play(solution())
    games = f"/players/{cheat.id}/games"
    (game,) = wait_for(lambda: [g for g in cheat.call("GET", games).body["results"] if g["place"]])

    player = visit(f"/replay/{game['id']}", PHONE)
    link(player, "Report").tap()
    player.get_by_label("What is wrong?").fill("Nobody is that quick.")
    assert (violations(player), overflow(player)) == ([], 0)
    button(player, "Send the report").tap()
    expect(player.get_by_role("status")).to_contain_text("Thank you")

    moderator = visit(None, PHONE)
    sign_up(moderator, "Mona Moderator")
    site.manage("set_role", "Mona Moderator", "moderator")
    moderator.goto("/rules")
    button(moderator, "Menu").tap()
    link(moderator, "Moderation (1)").tap()
    expect(moderator.locator("[data-case]")).to_contain_text("Nobody is that quick.")
    assert (violations(moderator), overflow(moderator)) == ([], 0)
    link(moderator, "Watch the replay").tap()
    expect(moderator.locator("[data-card]")).to_have_count(52)
    moderator.go_back()
    link(moderator, "Void the win").tap()
    button(moderator, "Void the win").tap()
    expect(moderator.get_by_role("status")).to_have_text("The win is voided.")
    expect(moderator.locator("[data-case]")).to_have_count(0)

    link(moderator, "Log").tap()
    link(moderator.locator("[data-log]"), "Too Quick").tap()
    expect(link(moderator, "Restore the win")).to_be_visible()
    assert (violations(moderator), overflow(moderator)) == ([], 0)
    player.goto(f"/replay/{game['id']}")
    expect(player.get_by_text("A moderator has voided this win")).to_be_visible()
