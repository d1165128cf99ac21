import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.visitors import CHROMIUM_FLAGS, PATIENCE_MS

expect.set_options(timeout=PATIENCE_MS)


# Not for the session: while Playwright's event loop runs, Django refuses to use the database.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
