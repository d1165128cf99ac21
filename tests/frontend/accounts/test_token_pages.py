from pytest_django.asserts import assertContains, assertNotContains

from frontend.accounts.forms import MAX_TOKENS
from server.accounts.models import Token
from tests.support.accounts import browser_of


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(client, ann, guest):
    browser = browser_of(ann)
    created = browser.post("/account/tokens", {"name": "<My bot>"}, follow=True)
    secret = created.context["secret"]
    assertContains(created, secret)
    assertContains(created, "&lt;My bot&gt;")
    assertNotContains(browser.get("/account/tokens"), secret)

    def status_after_revoking(asker):
        asker.post(f"/account/tokens/{Token.objects.get().pk}/revoke")
        headers = {"Authorization": f"Bearer {secret}"}
        return client.get("/api/v1/players/me", headers=headers).status_code

    assert status_after_revoking(browser_of(guest)) == 200
    assert status_after_revoking(browser) == 401


def test_tokens_are_limited_in_number(ann):
    for _ in range(MAX_TOKENS):
        Token.objects.issue(ann)
    assertContains(browser_of(ann).post("/account/tokens", {"name": "More"}), "Revoke one first")


def test_a_second_press_shows_the_same_token_and_a_reload_makes_none(ann):
    browser, form = browser_of(ann), {"name": "Bot", "press": "0123456789abcdef" * 2}
    first, second = (browser.post("/account/tokens", form, follow=True) for _ in range(2))
    assert first.redirect_chain == [("/account/tokens", 302)]
    assert Token.objects.owner(first.context["secret"]) == ann
    assert (second.context["secret"], Token.objects.count()) == (first.context["secret"], 1)
