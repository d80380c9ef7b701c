"""Packs the games that have ended, or been left, and deletes their rows from the log."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import orjson
import structlog

from .. import metrics, packing
from ..clock import DAY_MS, Clock
from ..store import Database, games, packs
from ..store.games import Span
from ..store.packs import Pack, Unpacked
from . import log

ENDED_MS, LEFT_MS = 60_000, DAY_MS
"""How long after its latest event a game is packed: one that has ended, and one that hasn't."""
LOOKED_AT_ONCE = 100
LOOK_SECONDS, LAP_SECONDS = 0.05, 30
REMEMBERED_REFUSALS = 10_000

Run = Callable[..., Awaitable[Any]]
"""Calls a function, here or in a worker."""


class Packer:
    """Each game is a transaction of its own, so a move waits for one game's rows at most.

    Any number may run at once, and one may die at any point: a pack and the deletion of its rows
    are one commit.
    """

    def __init__(
        self, database: Database, run: Run, clock: Clock, ended_ms: int = ENDED_MS
    ) -> None:
        self._database, self._run, self._clock, self._ended_ms = database, run, clock, ended_ms
        self._after = ""
        self.packed = 0
        self.refused: dict[str, int] = {}
        """The games that don't unpack to the same events, each with the `seq` that was tried."""

    async def tick(self) -> float:
        return LOOK_SECONDS if await self.pack_some() else LAP_SECONDS

    async def pack_some(self) -> int:
        """Go on through the log, and give how many games were looked at: 0 at the end of a lap."""
        found = await self._database.read(packs.unpacked, self._after, LOOKED_AT_ONCE)
        self._after = found[-1].id if found else ""
        for game in found:
            if self.refused.get(game.id) != game.seq and not await self._settle(game):
                structlog.get_logger().warning("game kept whole: it doesn't pack", game=game.id)
                self.refused[game.id] = game.seq
                if len(self.refused) > REMEMBERED_REFUSALS:
                    del self.refused[next(iter(self.refused))]
        return len(found)

    async def _settle(self, game: Unpacked) -> bool:
        """Pack it if it is due. False if it can't be."""
        try:
            last = orjson.loads(game.last)
            idle, home, moves = self._clock() - last["at"], last["home"], last["moves"]
        except (ValueError, LookupError, TypeError):
            return False
        if game.in_play and (game.in_race or idle < LEFT_MS):  # A race's game has a deadline.
            return True
        if self._ended_ms and idle < self._ended_ms:
            return True
        (stored,) = await self._database.read(games.load, [game.id])
        if stored is None or stored.packed >= game.seq:
            return True
        span = Span(game.id, stored.packed, game.seq)
        ((overtaken, rows),) = await self._database.read(games.read_events, [span])
        if overtaken:
            return True
        row = log.whole(stored)
        body = await self._run(packing.pack, log.for_packing(row), row.solution, stored.pack, rows)
        if body is None or stored.packed + len(rows) != game.seq:
            return False
        pack = Pack(game.id, stored.packed, game.seq, body, home, moves)
        await self._database.write(partial(packs.save, pack=pack))
        self.packed += 1
        metrics.packed.inc()
        return True
