"""A slow phone, as Chromium emulates it."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

SLOWDOWN = 4

# With none of these, Playwright uses its own.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_TIMEOUT_MS = 120_000


@dataclass(frozen=True)
class Phone:
    page: Page
    devtools: CDPSession

    @contextmanager
    def slowed(self) -> Iterator[None]:
        """Slow the page's CPU. Chromium does that by spinning, so an idle page must not be slow."""
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def cpu_ms(self) -> float:
        """Return the CPU time of the page's main thread so far, with the slowdown included."""
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    def touch(self, kind: str, *points: tuple[float, float]) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


@contextmanager
def chromium() -> Iterator[Browser]:
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=[_LOOPBACK_ONLY])) as it,
    ):
        yield it


@contextmanager
def new_phone(browser: Browser, address: str, language: str = "en") -> Iterator[Phone]:
    """Open a phone with an empty cache. It runs at full speed unless it is slowed."""
    context = browser.new_context(
        base_url=f"http://{address}",
        viewport={"width": 360, "height": 740},
        device_scale_factor=2,
        has_touch=True,
        # A worker's own requests and cache would blur those of the page.
        service_workers="block",
        is_mobile=True,
        locale=language,
        reduced_motion="no-preference",
    )
    context.set_default_timeout(_TIMEOUT_MS)
    with closing(context):
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        yield Phone(page, devtools)
