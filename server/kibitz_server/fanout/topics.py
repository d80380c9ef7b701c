"""Topics: a game's numbered events, and summaries of which only the latest matters."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from itertools import groupby

from .. import metrics
from ..tasks import in_background
from .outbox import Outbox, frames

SLICE, BUSY_SLICE = 128, 24
"""Connections served without yielding. It is fewer while the player is making more moves."""
TURNS, TURNS_SECONDS = 3, 0.001
"""Turns of the loop between slices, so that a move gets to its commit, or from there to `ok`."""
JOIN_WINDOW, JOIN_WINDOW_EACH, LONGEST_JOIN_WINDOW = 0.005, 0.00004, 0.05
"""Seconds after serving a crowd in which new events wait, to go out in one write."""
TAIL = 8
"""Events kept for whoever resumes. Older ones are read from the store."""
SUMMARY_BYTES_A_SECOND = 4_000_000


class _Topic(ABC):
    """Sends a change to its crowd at once, unless the rest that `_serve` asked for isn't over."""

    __slots__ = ("_due", "_rested_at", "_running")

    def __init__(self) -> None:
        self._due = self._running = False
        self._rested_at = 0.0

    def changed(self) -> None:
        self._due = True
        if not self._running:
            self._running = True
            in_background(self._run())

    async def _run(self) -> None:
        try:
            while self._due:
                if (rest := self._rested_at - time.monotonic()) > 0:
                    await asyncio.sleep(rest)
                self._due = False
                self._rested_at = await self._serve() + time.monotonic()
        finally:
            self._running = False

    async def _slices(self, crowd: Collection[Outbox]) -> AsyncIterator[list[Outbox]]:
        """Those in the crowd now, a part at a time. Some may have left by their turn."""
        everyone, start = list(crowd), 0
        while start < len(everyone):
            until = time.perf_counter() + TURNS_SECONDS
            for _ in range(TURNS if start else 0):
                await asyncio.sleep(0)
                if time.perf_counter() > until:  # On a busy loop the crowd must get its share too.
                    size = SLICE
                    break
            else:
                size = BUSY_SLICE if self._due else SLICE
            yield everyone[start : start + size]
            start += size

    @abstractmethod
    async def _serve(self) -> float:
        """Bring everyone up to date, and give the seconds to rest."""


class Stream(_Topic):
    """A game's latest events, and how many of all its events each watcher has been sent.

    With a cursor for each watcher in place of a queue, a gap or a repeat can't happen, and an
    event costs no memory for each watcher. An event is kept until every cursor has passed it.
    """

    __slots__ = ("cursors", "dropped", "events", "replays")

    def __init__(self) -> None:
        super().__init__()
        self.events: list[bytes] = []
        self.dropped = 0
        """How many came before `events`."""
        self.cursors: dict[Outbox, int] = {}
        self.replays = 0

    @property
    def seq(self) -> int:
        return self.dropped + len(self.events)

    def extend(self, events: list[bytes], actor: Outbox | None = None) -> None:
        """Add events. `actor` will `take` them itself, ahead of the crowd."""
        self.events += events
        if len(self.events) >= 2 * TAIL:
            oldest = min([self.seq - TAIL, *self.cursors.values()])
            del self.events[: oldest - self.dropped]
            self.dropped = oldest
        if len(self.cursors) > (actor in self.cursors):
            self.changed()

    def take(self, outbox: Outbox) -> bytes:
        """The frames that a watcher is still owed, which the caller must send at once."""
        sent, latest = self.cursors.get(outbox), self.seq
        if sent is None or sent >= latest:
            return b""
        self.cursors[outbox] = latest
        return self._frames_after(sent)

    def catch_up(self, outbox: Outbox) -> None:
        if owed := self.take(outbox):
            outbox.send(owed)

    async def replay(
        self, outbox: Outbox, since: int, events_after: Callable[[int], Awaitable[list[bytes]]]
    ) -> None:
        """Send the events after `since` at the reader's pace, returning with none left to send."""
        self.replays += 1
        try:
            while since < self.seq and not outbox.closed:
                events = await events_after(since)
                outbox.send(frames(events))
                since += len(events)
                if since < self.seq:
                    await (outbox.drained() if outbox.congested() else asyncio.sleep(0))
        finally:
            self.replays -= 1

    def _frames_after(self, seq: int) -> bytes:
        return frames(self.events[seq - self.dropped :])

    async def _serve(self) -> float:
        began, cursors = time.perf_counter(), self.cursors
        async for some in self._slices(cursors):
            latest = self.seq
            for sent, group in groupby(some, cursors.get):
                if sent is not None and sent < latest:
                    level = dict.fromkeys(group, latest)
                    cursors.update(level)
                    Outbox.send_to_all(level, self._frames_after(sent))
        metrics.broadcast_time.observe(time.perf_counter() - began)
        return min(LONGEST_JOIN_WINDOW, JOIN_WINDOW + JOIN_WINDOW_EACH * len(cursors))


class Summary(_Topic):
    """Tells a crowd's outboxes that it has changed: a few times a second, less in a big crowd.

    Each outbox then asks for the latest when its own link has room, so none is ever queued.
    """

    __slots__ = ("_crowd", "_spent", "_urgent")

    def __init__(self, crowd: Collection[Outbox]) -> None:
        super().__init__()
        self._crowd = crowd
        self._spent = 0
        self._urgent: list[Outbox] = []

    @abstractmethod
    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        """The push for one of the crowd, and how many rows they asked for."""

    def changed(self, urgent_for: Iterable[Outbox] = ()) -> None:
        if self._crowd:
            self._urgent += urgent_for
            super().changed()

    def latest_for(self, outbox: Outbox) -> tuple[bytes, int] | None:
        if outbox not in self._crowd:
            return None
        body, rows = self._render(outbox)
        self._spent += max(len(body), 4000)  # A small push still costs a system call.
        return body, rows

    async def _serve(self) -> float:
        urgent, self._urgent = set(self._urgent), []
        async for some in self._slices(self._crowd):
            for outbox in some:
                outbox.owe(self, urgent=outbox in urgent)
        spent, self._spent = self._spent, 0
        return min(5, max(0.25, spent / SUMMARY_BYTES_A_SECOND))
