"""Each way in which a person ends a credential closes its sockets, and no others."""

import json
import re
import secrets

import pytest

from tests.support.accounts import PASSWORD
from tests.support.browsers import Browser
from tests.support.programs import PATIENCE_S, RaceSocket

BAD_TOKEN, CREDENTIALS_CHANGED = 4401, 4409


@pytest.fixture
def connect(server):
    code, sockets = Browser(server).create_race()["code"], []

    def connect(headers, route="/ws/v1/races/{}"):
        sockets.append(RaceSocket(server, code, headers, route))
        first = json.loads(sockets[-1].connection.recv(PATIENCE_S))
        # The queue names nobody, but only a player gets its snapshot.
        assert (first["type"], bool(first.get("you", True))) == ("snapshot", True)
        return sockets[-1]

    yield connect
    for socket in sockets:
        socket.close()


def take_over(browser, other):
    other.submit("/account/continue")
    link = re.search(r"/continue/[\w-]+", other.open("/account/continue"))[0]
    browser.submit(link)
    return browser


def is_open(socket):
    socket.send(type="ping")
    return socket.expect("pong", "error")["type"] == "pong"


def test_revoking_a_token_closes_its_race_and_queue_sockets(server, connect):
    guest = Browser(server)
    revoked = guest.new_token()
    button = re.search(r"/account/tokens/\w+/revoke", guest.open("/account/tokens"))[0]
    racing, waiting = connect(revoked), connect(revoked, "/ws/v1/match")
    others = [connect(guest.new_token()), connect(guest.headers)]

    guest.submit(button)

    assert (racing.await_close(), waiting.await_close()) == (BAD_TOKEN, BAD_TOKEN)
    assert all(map(is_open, others))


def test_an_account_from_signing_up_to_being_deleted(server, connect):
    """One story, since each password costs a slow hash."""
    name, laptop = f"Ann {secrets.token_hex(4)}", Browser(server)
    laptop.submit("/account/sign-up", name=name, password1=PASSWORD, password2=PASSWORD)
    on_laptop, program = connect(laptop.headers), connect(laptop.new_token())

    phone = Browser(server)
    as_guest, guests_program = connect(phone.headers), connect(phone.new_token())
    phone.submit("/account/sign-in", username=name, password=PASSWORD)
    assert (as_guest.await_close(), guests_program.await_close()) == (
        CREDENTIALS_CHANGED,
        BAD_TOKEN,
    )

    on_phone = connect(phone.headers)
    phone.submit("/account/sign-out")
    assert on_phone.await_close() == CREDENTIALS_CHANGED
    assert is_open(on_laptop)

    tablet, new = take_over(Browser(server), laptop), "eight long columns"
    on_tablet = connect(tablet.headers)
    laptop.submit("/account/password", old_password=PASSWORD, new_password1=new, new_password2=new)
    assert on_tablet.await_close() == CREDENTIALS_CHANGED
    assert is_open(program)

    on_laptop = connect(laptop.headers)
    laptop.submit("/account/delete", password=new)
    assert (on_laptop.await_close(), program.await_close()) == (CREDENTIALS_CHANGED, BAD_TOKEN)


def test_a_guest_who_is_deleted_in_one_browser_is_gone_from_the_other(server, connect):
    laptop, phone = Browser(server), Browser(server)
    before = connect(phone.headers)
    take_over(phone, laptop)
    assert before.await_close() == CREDENTIALS_CHANGED
    on_phone = connect(phone.headers)

    laptop.submit("/account/delete")

    assert on_phone.await_close() == CREDENTIALS_CHANGED
