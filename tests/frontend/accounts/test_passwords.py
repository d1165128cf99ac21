import re
import socket

import pytest
from django.test import Client
from prometheus_client import REGISTRY
from pytest_django.asserts import assertContains

from tests.support.accounts import PASSWORD, browser_of, player_in, sign_in
from tests.support.server import wait_for

NEW = {"new_password1": "eight long columns", "new_password2": "eight long columns"}


@pytest.fixture
def _mail(settings):
    settings.SENDS_MAIL = True


def ask_for_reset(email="ANN@example.org", **options):
    return Client().post("/account/reset", {"email": email}, follow=True, **options)


def test_a_new_password_signs_out_the_other_browsers(client, ann):
    here, there = browser_of(ann), browser_of(ann)
    here.post("/account/password", {"old_password": PASSWORD, **NEW})
    assert (player_in(here), player_in(there)) == (ann.pk, None)
    assert sign_in(client, password=NEW["new_password1"]).status_code == 302


@pytest.mark.parametrize("sends_mail", [False, True])
def test_e_mail_is_offered_only_with_mail_settings(client, ann, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    browser = browser_of(ann)
    assert {
        'type="email"' in client.get("/account/sign-up").text,
        "/account/reset" in client.get("/account/sign-in").text,
        "/account/email" in browser.get("/account").text,
        client.get("/account/reset").status_code == 200,
        browser.get("/account/email").status_code == 200,
    } == {sends_mail}


@pytest.mark.usefixtures("_mail")
def test_a_reset_link_works_once_and_brings_the_guest_along(client, ann, guest, mailoutbox):
    ask_for_reset()
    link = re.search(r"/account/reset/\S+", wait_for(lambda: mailoutbox)[0].body)[0]
    browser = browser_of(guest)
    browser.post(browser.get(link).url, NEW)
    assert (player_in(browser), ann.merged_guests.get()) == (ann.pk, guest)
    assertContains(client.get(link, follow=True), "used or too old")


@pytest.mark.usefixtures("_mail")
@pytest.mark.parametrize("public_url", ["", "https://cards.example"])
def test_the_link_ignores_the_host_header(ann, mailoutbox, settings, public_url):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], public_url
    ask_for_reset(headers={"Host": "other.example"})
    wait_for(lambda: mailoutbox)
    assert f"{public_url or 'http://localhost:80'}/account/reset/" in mailoutbox[0].body


@pytest.mark.usefixtures("_mail")
def test_an_address_gets_three_mails_and_the_page_tells_nothing(ann, mailoutbox):
    for email in ["ann@example.org", "ANN@example.org", "nobody@example.org"] * 2:
        assertContains(ask_for_reset(email), "a link is on its way")
    wait_for(lambda: len(mailoutbox) >= 3)
    assert [mail.to for mail in mailoutbox] == [["ann@example.org"]] * 3


@pytest.mark.usefixtures("_mail")
def test_a_silent_mail_server_holds_up_no_page_and_is_reported(ann, settings, caplog):
    def failures():
        return REGISTRY.get_sample_value("fricelle_mail_failures_total")

    before = failures()
    with socket.create_server(("127.0.0.1", 0)) as mail_server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = mail_server.getsockname()
        assertContains(ask_for_reset(), "a link is on its way")
        with mail_server.accept()[0]:
            assert failures() == before

    wait_for(lambda: f"A mail to player {ann.pk} could not be sent" in caplog.text)
    assert failures() == before + 1
    assert "/account/reset/" not in caplog.text


@pytest.mark.usefixtures("_mail")
@pytest.mark.parametrize(("password", "stored"), [(PASSWORD, ""), ("wrong", "ann@example.org")])
def test_changing_the_address_takes_the_password(ann, password, stored):
    browser_of(ann).post("/account/email", {"email": "", "password": password})
    ann.refresh_from_db()
    assert ann.email == stored
