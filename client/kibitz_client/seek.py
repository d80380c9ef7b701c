"""Looking for a duel, across lost connections."""

import asyncio
import contextlib
import time

from kibitz_protocol import requests
from kibitz_protocol.errors import KibitzError

from .link import Link, with_retries
from .race import LiveRace

DEFAULT_WAIT_MS = 5000
UNSEEK_SECONDS = 2
"""How long a cancelled call waits for the server to confirm that its seek has ended."""


class Seek:
    """A connection has one seek at a time, so calls take turns."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._turn = asyncio.Lock()
        self._found: LiveRace | None = None
        self._ending: asyncio.Task[None] | None = None

    async def find(self, variant: str, wait_ms: int) -> LiveRace:
        async with self._turn:
            await self.missed()  # If it is still in play, this seek is given it again.
            try:
                return await self._seek(variant, wait_ms)
            except asyncio.CancelledError:
                # It is a task of its own, so that a second cancellation doesn't keep it unsent.
                self._ending = asyncio.create_task(self._unseek())
                await asyncio.wait([self._ending])
                raise

    async def missed(self) -> LiveRace | None:
        """Any duel that was made just before the latest call was cancelled. It is given once."""
        if self._ending:
            await asyncio.wait([self._ending])
        found, self._found, self._ending = self._found, None, None
        return found

    def receive(self, duel: LiveRace) -> None:
        self._found = duel

    async def _seek(self, variant: str, wait_ms: int) -> LiveRace:
        link, began, left_ms = self._link, time.monotonic(), wait_ms
        while True:
            connection = await link.ask(
                requests.SeekDuel, lambda _: link.connections, variant=variant, wait_ms=left_ms
            )
            await self._until_found_or_lost(connection)
            if found := self._found:
                self._found = None
                return found
            # A seek ends with its connection. If its push was lost, the next gets that duel again.
            await with_retries(lambda: link.until(lambda: link.connected), link.patience)
            left_ms = max(0, wait_ms - round((time.monotonic() - began) * 1000))

    async def _until_found_or_lost(self, connection: int) -> None:
        link = self._link
        await link.until(
            lambda: self._found or not link.connected or link.connections != connection
        )

    async def _unseek(self) -> None:
        if self._link.connected:
            with contextlib.suppress(KibitzError, TimeoutError):
                async with asyncio.timeout(UNSEEK_SECONDS):
                    await self._link.ask(requests.UnseekDuel, bool)
