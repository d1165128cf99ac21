import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import overflow, violations
from tests.support.accounts import PASSWORD
from tests.support.visitors import PHONE, Visitors, button, link, named_server


def assert_sound(page):
    page.wait_for_load_state()
    assert violations(page) == []
    assert overflow(page) <= 0


def become_guest(page, name):
    page.goto("/name?next=/account")
    page.get_by_label("Your name", exact=True).fill(name)
    button(page, "Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


@pytest.mark.slow
def test_a_guest_signs_up_out_and_in_and_at_last_leaves(visit):
    page = visit("/account", device=PHONE)
    assert_sound(page)
    become_guest(page, "Ingrid Signer")
    link(page, "Create an account").click()
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    assert_sound(page)
    button(page, "Create an account").click()
    expect(page.get_by_text("Your account is ready.")).to_be_visible()
    assert_sound(page)
    button(page, "Sign out").click()

    button(page, "Menu").click()
    link(page.get_by_role("dialog"), "Account").click()
    link(page, "Sign in").click()
    page.get_by_label("Your name", exact=True).fill("ingrid signer")
    page.get_by_label("Password").fill(PASSWORD)
    assert_sound(page)
    button(page, "Sign in").click()

    link(page, "Change your password").click()
    page.get_by_label("Old password").wait_for()
    assert_sound(page)
    page.goto("/account/tokens")
    page.get_by_label("What is the token for?").fill("My bot")
    button(page, "Create").click()
    expect(page.locator(".secret")).to_have_value(re.compile(r"^\w{32}$"))
    assert_sound(page)

    page.goto("/account/delete")
    page.get_by_label("Your password").fill(PASSWORD)
    assert_sound(page)
    button(page, "Delete me for good").click()
    expect(page.get_by_text("You are deleted.")).to_be_visible()


def test_a_guest_continues_in_another_browser(visit):
    phone = visit(None, device=PHONE, color_scheme="dark")
    become_guest(phone, "Wanderer")
    assert_sound(phone)
    button(phone, "Continue in another browser").click()
    address = phone.locator(".secret").input_value()
    phone.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    button(phone, "Copy").click()
    expect(button(phone, "Copied")).to_be_visible()
    assert phone.evaluate("copied") == address
    assert_sound(phone)

    desktop = visit(address)
    assert_sound(desktop)
    button(desktop, "Continue as this player").click()
    expect(desktop.get_by_role("heading", level=1)).to_have_text("Wanderer")


@pytest.mark.slow
def test_a_forgotten_password_is_reset_by_mail(browser, tmp_path):
    server, mailbox = named_server(tmp_path / "data"), tmp_path / "mail"
    server.env["EMAIL_URL"] = f"filemail:///{mailbox}"
    with server, closing(Visitors(browser, server)) as visit:
        page = visit("/account/sign-up", device=PHONE)
        page.get_by_label("Your name", exact=True).fill("Forgetful")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_label("E-mail").fill("me@example.org")
        button(page, "Create an account").click()
        link(page, "Change your e-mail address").click()
        expect(page.get_by_label("E-mail")).to_have_value("me@example.org")
        assert_sound(page)

        page = visit("/account/reset", device=PHONE)
        page.get_by_label("E-mail").fill("me@example.org")
        assert_sound(page)
        button(page, "Send the link").click()
        expect(page.get_by_text("a link is on its way")).to_be_visible()
        [mail] = mailbox.iterdir()
        page.goto(re.search(r"http\S+", mail.read_text())[0])
        page.get_by_label("New password", exact=True).fill("eight long columns")
        page.get_by_label("New password confirmation").fill("eight long columns")
        assert_sound(page)
        button(page, "Save").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Forgetful")
    assert visit.faults == []
