import pytest

from tests.browser.table.stage import DESKTOP, STANDARD, served, start
from tests.support.visitors import HOST, PATIENCE_MS


@pytest.fixture(scope="session")
def stage_port():
    with served() as port:
        yield port


@pytest.fixture
def open_table(browser, stage_port):
    """Opens the stage with a board on it. Any error in the page fails the test."""
    contexts, errors = [], []

    def open_table(board, rules=STANDARD, *, size=DESKTOP, touch=False, motion=False, path="/"):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="no-preference" if motion else "reduce",
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda problem: errors.append(problem.error))
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page = context.new_page()
        page.goto(f"http://{HOST}:{stage_port}{path}")
        start(page, board, rules)
        return page

    yield open_table
    for context in contexts:
        context.close()
    assert errors == []
