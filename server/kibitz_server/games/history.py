"""Reading one game's stored events, whether they are rows or packed."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from kibitz_games.shared.play import Play
from kibitz_protocol.errors import NotFound

from .. import packing
from ..store.games import Page, Span
from ..store.rows import StoredGame
from . import log
from .lines import SLICE_SECONDS


class Shelf(NamedTuple):
    """What all histories share. Whoever holds `turn` may work for one turn of the loop."""

    read: Callable[[Span], Awaitable[Page]]
    load: Callable[[str], Awaitable[StoredGame | None]]
    turn: asyncio.Lock


class History:
    """A game may be packed at any time. Its pack is then opened once, and its events kept."""

    __slots__ = ("_game", "_opening", "_shelf", "unpacked")

    def __init__(self, game: str, shelf: Shelf) -> None:
        self._game, self._shelf = game, shelf
        self.unpacked: list[bytes] = []
        self._opening: asyncio.Lock | None = None

    async def read(self, since: int, until: int) -> list[bytes]:
        if until <= len(self.unpacked):
            return self.unpacked[since:until]
        packed, rows = await self._shelf.read(Span(self._game, since, until))
        if not packed:
            return rows
        self._opening = self._opening or asyncio.Lock()
        async with self._opening:
            if packed > len(self.unpacked):
                if (stored := await self._shelf.load(self._game)) is None:
                    raise NotFound("The game has been deleted.", "game_deleted")
                await self.open(stored)
        return self.unpacked[since : min(until, packed)] + rows

    async def open(self, stored: StoredGame) -> Play:
        """Gives the play after the last packed event."""
        assert stored.pack
        events = list[bytes]()
        steps = packing.replay(log.for_packing(log.whole(stored)), stored.pack)
        while len(events) < stored.packed:
            async with self._shelf.turn:
                until = time.perf_counter() + SLICE_SECONDS
                while len(events) < stored.packed and time.perf_counter() < until:
                    event, play = next(steps)
                    events.append(event)
                await asyncio.sleep(0)
        self.unpacked = events
        return play
