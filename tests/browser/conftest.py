import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import WITH_SOLVER
from tests.support.visitors import CHROMIUM_FLAGS, PATIENCE_MS, Visitors, named_server

expect.set_options(timeout=PATIENCE_MS)


# Not for the session: while Playwright's event loop runs, Django refuses to use the database.
@pytest.fixture(scope="package")
def browser():
    # The shell, be it the system's or Playwright's own. The whole browser draws a window for each
    # context, and may never finish closing one whose page is just then navigating.
    program = shutil.which("chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A server that answers to a name other than localhost. See its `wait_for_solver`."""
    with named_server(tmp_path_factory.mktemp("site"), WITH_SOLVER) as running:
        yield running


@pytest.fixture
def visit(browser, site):
    """Call it for a new visitor's page. A script error or a breach of the CSP fails the test."""
    with closing(Visitors(browser, site)) as visitors:
        yield visitors
    assert visitors.faults == []
