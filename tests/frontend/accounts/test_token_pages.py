from pytest_django.asserts import assertContains, assertNotContains

from frontend.accounts.forms import MAX_TOKENS
from server.accounts.models import Token
from tests.support.accounts import browser_of


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(client, ann, guest):
    browser = browser_of(ann)
    created = browser.post("/account/tokens", {"name": "<My bot>"})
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
