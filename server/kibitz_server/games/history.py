"""Reading one game's stored events, whether they are rows or packed, as they are sent today."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import orjson
import structlog

from kibitz_games.shared.play import Play
from kibitz_protocol.errors import NotFound
from kibitz_protocol.records import up_to_date

from ..store.games import Page, Span
from ..store.rows import GameRow, StoredGame
from . import log, packing
from .lines import SLICE_SECONDS
from .pack_format import PackError
from .redos import Redos


class Storage(NamedTuple):
    """What all histories share. Whoever holds `turn` may work for one turn of the loop."""

    read: Callable[[Span], Awaitable[Page]]
    load: Callable[[str], Awaitable[StoredGame | None]]
    turn: asyncio.Lock


def as_sent(body: bytes, row: GameRow) -> bytes:
    """A stored event in today's shape. A `dealt` event gets the name that its player has now."""
    if b'"obvious":' in body and b'"player":' not in body:  # Nearly all are sent as they are.
        return body
    event = up_to_date(orjson.loads(body), winnable=row.solution is not None)
    if event["kind"] == "dealt":
        event["player"] = row.player
    return memoryview(orjson.dumps(event)).tobytes()  # orjson's own bytes hold 4 KB.


def unreadable(game: str, error: Exception) -> NotFound:
    """Log why a stored game can't be read, and give the refusal for whoever asked for it."""
    cause = {"cause": str(error)} if isinstance(error, PackError) else {"exc_info": error}
    structlog.get_logger().error("game can't be read", game=game, **cause)
    return NotFound(
        "The game is stored, but can't be read. The server's log says why.", "game_unreadable"
    )


class History:
    """A game may be packed at any time. Its pack is then opened once, and its events kept."""

    __slots__ = ("_opening", "_row", "_storage", "unpacked")

    def __init__(self, row: GameRow, storage: Storage) -> None:
        self._row, self._storage = row, storage
        self.unpacked: list[bytes] = []
        self._opening: asyncio.Lock | None = None

    async def read(self, since: int, until: int) -> list[bytes]:
        """Raises NotFound if the game has been deleted, or its pack can't be read."""
        if until <= len(self.unpacked):
            return self.unpacked[since:until]
        packed, rows = await self._storage.read(Span(self._row.id, since, until))
        rows = [as_sent(body, self._row) for body in rows]
        if not packed:
            return rows
        self._opening = self._opening or asyncio.Lock()
        async with self._opening:
            if packed > len(self.unpacked):
                if (stored := await self._storage.load(self._row.id)) is None:
                    raise NotFound("The game has been deleted.", "game_deleted")
                await self.open(stored)
        return self.unpacked[since : min(until, packed)] + rows

    async def open(self, stored: StoredGame) -> tuple[Play, Redos]:
        """Unpack the game a slice at a time, and give how its last packed event left it.

        The row gets back the solution that the pack took over. Raises NotFound.
        """
        game, events, redos = log.for_packing(stored), list[bytes](), Redos()
        try:
            contents = packing.read(game)
            steps = packing.replay(game, contents)
            while len(events) < stored.packed:
                async with self._storage.turn:
                    until = time.perf_counter() + SLICE_SECONDS
                    while len(events) < stored.packed and time.perf_counter() < until:
                        event, play = next(steps)
                        events.append(event)
                        redos = redos.after_stored(event)
                    await asyncio.sleep(0)
        except PackError as error:
            raise unreadable(game.id, error) from None
        self.unpacked, self._row.solution = events, contents.solution
        return play, redos
