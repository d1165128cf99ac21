"""A teacher's lesson, from creating the race to opening its results."""

import csv
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.support.accessibility import overflow, violations
from tests.support.programs import Program
from tests.support.reference import solution
from tests.support.visitors import PHONE, button, link, racer, resign, results

FORMULA = '=HYPERLINK("x")'


def test_a_teacher_runs_a_class_of_thirty_and_opens_its_results(visit, site):
    teacher = visit("/race")
    teacher.get_by_label("Classroom").check()
    teacher.get_by_label("Your name").fill("Ms Berg")
    button(teacher, "Create a race").click()
    expect(teacher.locator("[data-waiting]")).to_have_text("Waiting for the first player")
    code = teacher.locator("[data-code]").inner_text()
    teacher.locator("summary").click()
    teacher.get_by_label("Ask if everyone is ready").check()
    teacher.get_by_label("Countdown").select_option(value="0")
    teacher.get_by_label("Deal number").fill("1")
    teacher.keyboard.press("Enter")
    teacher.locator("summary", has_text="#1").click()

    pupil = visit(f"/r/{code}", PHONE)
    expect(pupil.get_by_role("heading", level=1)).to_have_text("Ms Berg invites you to a race")
    expect(pupil.get_by_label("Your name")).to_have_count(0)
    button(pupil, "Join").click()
    expect(teacher.get_by_role("button", name="Start")).to_be_visible()
    made_up = pupil.locator("[data-named] .name").inner_text()
    others = [Program(site, "Ms Berg") for _ in range(29)]
    for each in others:
        each.join(code)
    button(pupil, "I am ready").tap()
    expect(teacher.locator("[data-waiting]")).to_have_text("Ready: 1 of 30")
    expect(teacher.locator("[data-people]")).not_to_contain_text("Ms Berg")

    button(teacher, f"Manage {made_up}").click()
    teacher.get_by_label("Name in this room").fill(FORMULA)
    button(teacher, "Rename").click()
    expect(pupil.locator("[data-named] .name")).to_have_text(FORMULA)
    assert violations(teacher) == violations(pupil) == []
    assert overflow(pupil) == 0
    button(teacher, "Make host").dblclick()
    expect(button(teacher, "Yes, give the room away")).to_be_visible()
    button(teacher, "Done").click()
    button(teacher, "Start without waiting").click()

    lanes = teacher.locator("[data-lanes] .lane")
    expect(lanes).to_have_count(30)
    for lane in lanes.first, lanes.last:
        expect(lane).to_be_in_viewport(ratio=1)
    assert violations(teacher) == []
    button(racer(teacher, FORMULA), f"Watch {FORMULA}").click()
    expect(teacher.locator("[data-card]:visible")).to_have_count(52)
    button(teacher, "Everyone").click()
    expect(lanes).to_have_count(30)

    home = teacher.context.new_page()
    home.set_viewport_size({"width": 1440, "height": 900})
    home.goto("/")
    way_back = home.get_by_role("link", name="Back to your race")
    background = "link => getComputedStyle(link).backgroundColor"
    accent = home.locator(".button.primary").first
    assert way_back.evaluate(background) == accent.evaluate(background)
    home.close()

    late = visit(f"/r/{code}", PHONE)
    with ExitStack() as sockets:
        for number, each in enumerate(others):
            sockets.enter_context(each.connect(code)).play(["resign"] if number else solution())
    resign(pupil)
    with teacher.expect_download() as download:
        link(results(teacher), "Download as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = [*csv.DictReader(file)]
    assert len({row["Player"] for row in rows}) == len(rows) == 30
    assert [(row["Rank"], row["Result"]) for row in rows] == [
        ("1", "won"),
        *[("2", "gave up")] * 29,
    ]
    assert f"'{FORMULA}" in {row["Player"] for row in rows}

    button(results(teacher), "Rematch").click()
    button(results(pupil), "Join the rematch").click()
    expect(teacher.locator("[data-people] .name")).to_have_text([FORMULA])
    expect(pupil.locator("[data-waiting]")).to_have_text("Waiting for the host to start")
    results(late).locator(".button.primary", has_text="Go to the next race").click()
    expect(button(late, "Join")).to_be_visible()
