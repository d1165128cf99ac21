"""axe-core, and the checks of layout that every page must pass."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def violations(page):
    """By WCAG 2.2 AA and axe's own best practices."""
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE.read_text())
    found = page.evaluate(
        """() => axe.run({
          rules: { "target-size": { enabled: true } },
          resultTypes: ["violations"],
          preload: false,
        })"""
    )
    return [
        f"{page.url} {rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in found["violations"]
        for node in rule["nodes"]
    ]


def overflow(page):
    """How far anything sticks out sideways: of the page, a dialog, open details or a field."""
    of_page = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    of_parts = page.locator("dialog[open], details[open], form, fieldset, .field").evaluate_all(
        "parts => parts.map((part) => part.scrollWidth - part.clientWidth)"
    )
    return max([of_page, *of_parts])
