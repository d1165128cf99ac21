from playwright.sync_api import expect

from tests.support.accessibility import overflow, violations
from tests.support.reference import solution
from tests.support.visitors import PHONE, button, link


def test_a_pasted_failure_is_shown_at_its_position(visit):
    page = visit("/import", device=PHONE)
    chooser = page.get_by_label("Or a text file")
    chooser.set_input_files({"name": "big.txt", "mimeType": "text/plain", "buffer": b" " * 2**20})
    assert "more than 1 MB" in chooser.evaluate("(input) => input.validationMessage")
    chooser.set_input_files([])
    assert (violations(page), overflow(page)) == ([], 0)

    page.get_by_label("Solutions").fill(f"#1 Ada\n{' '.join(solution())}\n#1 Bob\n5a 5b 6a")
    button(page, "Check and watch").click()
    expect(page.get_by_text("1 of 2 wins.")).to_be_visible()
    assert (violations(page), overflow(page)) == ([], 0)

    link(page, "FreeCell #1 Bob").click()
    expect(page.get_by_text("That cell already holds 6♣.")).to_be_visible()
    expect(page.locator("[data-history] [aria-current]")).to_contain_text("5b")
    assert (violations(page), overflow(page)) == ([], 0)
