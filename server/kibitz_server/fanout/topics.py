"""Topics: a game's numbered events, and summaries of which only the latest matters."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection

from .. import metrics
from ..tasks import errand
from .outbox import Outbox, frame

SLICE = 64
"""Connections served between turns of the loop, so that other games go on."""
JOIN_WINDOW = 0.015
"""Seconds after serving a crowd in which new events wait, to go out in one write."""
REPLAY_PAGE = 64
SUMMARY_BYTES_A_SECOND = 4_000_000


class _Topic(ABC):
    """Serves its crowd at once when quiet, and then no more often than `_serve` says."""

    __slots__ = ("_due", "_running")

    def __init__(self) -> None:
        self._due = self._running = False

    def changed(self) -> None:
        self._due = True
        if not self._running:
            self._running = True
            errand(self._run())

    async def _run(self) -> None:
        try:
            while self._due:
                self._due = False
                await asyncio.sleep(await self._serve())
        finally:
            self._running = False

    @abstractmethod
    async def _serve(self) -> float:
        """Bring everyone up to date, and give the seconds to rest."""


class Stream(_Topic):
    """A game's events, and how many of them each watcher has been sent.

    With a cursor for each watcher in place of a queue, a gap or a repeat can't happen, and an
    event costs no memory for each watcher.
    """

    __slots__ = ("cursors", "events", "replays")

    def __init__(self, events: list[bytes]) -> None:
        super().__init__()
        self.events = events
        self.cursors: dict[Outbox, int] = {}
        self.replays = 0

    def extend(self, events: list[bytes], actor: Outbox | None = None) -> None:
        """Add events. `actor` will `catch_up` itself, ahead of the crowd."""
        self.events += events
        if len(self.cursors) > (actor in self.cursors):
            self.changed()

    def catch_up(self, outbox: Outbox) -> None:
        sent, latest = self.cursors.get(outbox), len(self.events)
        if sent is not None and sent < latest:
            self.cursors[outbox] = latest
            outbox.send(self._frames(sent, latest))

    async def replay(self, outbox: Outbox, since: int) -> None:
        """Send the events after `since` at the reader's pace, returning with none left to send."""
        self.replays += 1
        try:
            while since < len(self.events) and not outbox.closed:
                until = min(since + REPLAY_PAGE, len(self.events))
                outbox.send(self._frames(since, until))
                since = until
                if since < len(self.events):
                    await (outbox.drained() if outbox.congested() else asyncio.sleep(0))
        finally:
            self.replays -= 1

    def _frames(self, since: int, until: int) -> bytes:
        if until - since == 1:
            return frame(self.events[since])
        return b"".join(map(frame, self.events[since:until]))

    async def _serve(self) -> float:
        began, cursors = time.perf_counter(), self.cursors
        crowd = list(cursors)
        built_for, frames = (0, 0), b""
        for start in range(0, len(crowd), SLICE):
            if start:
                await asyncio.sleep(0)
            latest = len(self.events)
            for outbox in crowd[start : start + SLICE]:
                sent = cursors.get(outbox, latest)
                if sent < latest:
                    if (sent, latest) != built_for:
                        built_for, frames = (sent, latest), self._frames(sent, latest)
                    cursors[outbox] = latest
                    outbox.send(frames)
        metrics.broadcast_time.observe(time.perf_counter() - began)
        return JOIN_WINDOW


class Summary(_Topic):
    """Sends `render()` to a crowd after each change: a few times a second, less to a big one."""

    __slots__ = ("_crowd", "_render")

    def __init__(self, crowd: Collection[Outbox], render: Callable[[], bytes]) -> None:
        super().__init__()
        self._crowd, self._render = crowd, render

    async def _serve(self) -> float:
        crowd = list(self._crowd)
        if not crowd:
            return 0
        message = frame(self._render())
        for start in range(0, len(crowd), SLICE):
            if start:
                await asyncio.sleep(0)
            for outbox in crowd[start : start + SLICE]:
                if outbox in self._crowd:
                    outbox.send(message)
        # A small message costs about as much as 4 KB, for its system call.
        return min(5, max(0.25, len(crowd) * max(len(message), 4000) / SUMMARY_BYTES_A_SECOND))
