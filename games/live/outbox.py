"""What one socket has yet to be told about its race."""

import asyncio

from games.problems import Problem

# Further behind than this, one snapshot says it all in less.
MAX_BACKLOG = 20


class Outbox:
    """The room fills it without waiting, so a slow socket holds up nobody else."""

    def __init__(self, viewer_id: str | None) -> None:
        self.viewer_id = viewer_id
        self.sees_all_cards = False
        self.needs_snapshot = False
        self.frames: list[str] = []
        self.dismissal: Problem | None = None
        self._has_news = asyncio.Event()

    def add_frame(self, frame: str) -> None:
        if len(self.frames) < MAX_BACKLOG:
            self.frames.append(frame)
        else:
            self.needs_snapshot = True
        self._has_news.set()

    def request_snapshot(self) -> None:
        self.needs_snapshot = True
        self._has_news.set()

    def dismiss(self, problem: Problem) -> None:
        self.dismissal = problem
        self._has_news.set()

    def start_over(self, *, sees_all_cards: bool) -> None:
        """A snapshot is going out, and anything queued is older than it."""
        self.sees_all_cards = sees_all_cards
        self.needs_snapshot = False
        self.frames.clear()

    async def wait(self) -> None:
        await self._has_news.wait()
        self._has_news.clear()
