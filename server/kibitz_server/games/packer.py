"""Packs the games that have ended, or been left, and deletes their rows from the log.

It also rewrites the packs of an earlier format.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import orjson
import structlog

from .. import metrics
from ..clock import DAY_MS, Clock
from ..store import Database, games, packs
from ..store.games import Span
from ..store.packs import Pack, Unpacked
from ..store.rows import StoredGame
from . import log, packing
from .pack_format import PackError

ENDED_MS, LEFT_MS = 60_000, DAY_MS
"""How long after its latest event a game is packed: one that has ended, and one that hasn't."""
LOOKED_AT_ONCE = 100
LOOK_SECONDS, LAP_SECONDS = 0.05, 30
REMEMBERED_REFUSALS = 10_000

Run = Callable[..., Awaitable[Any]]
"""Calls a function, here or in a worker."""


async def call_here(function: Callable[..., Any], *arguments: object) -> Any:
    """A `Run` for a command, which has no moves to hold up."""
    return function(*arguments)


class Packer:
    """Each game is a transaction of its own, so a move waits for one game's rows at most.

    Any number may run at once, and one may die at any point: a pack and the deletion of its rows
    are one commit, and so is a rewriting.
    """

    def __init__(
        self, database: Database, run: Run, clock: Clock, ended_ms: int = ENDED_MS
    ) -> None:
        self._database, self._run, self._clock, self._ended_ms = database, run, clock, ended_ms
        self._after = ""
        self._old_after: str | None = ""
        """How far the rewriting has got. No old pack is ever added, so one pass ends it."""
        self.packed = self.rewritten = 0
        self.refused: dict[str, int] = {}
        """The games that are left as they are, each with the `seq` that was tried."""

    async def tick(self) -> float:
        return LOOK_SECONDS if await self.pack_some() else LAP_SECONDS

    async def pack_some(self) -> int:
        """Do the next batch, and give how many games were looked at: 0 at the end of a lap."""
        found = await self._database.read(packs.unpacked, self._after, LOOKED_AT_ONCE)
        self._after = found[-1].id if found else ""
        for game in found:
            if self.refused.get(game.id) != game.seq:
                await self._pack_if_due(game)
        return len(found) + await self._rewrite_some()

    async def _pack_if_due(self, game: Unpacked) -> None:
        try:
            last = orjson.loads(game.last)
            idle, home, moves = self._clock() - last["at"], last["home"], last["moves"]
        except (ValueError, LookupError, TypeError):
            return self._refuse(game.id, game.seq, "The game's latest event is damaged.")
        if game.in_play and (game.in_race or idle < LEFT_MS):  # A race's game has a deadline.
            return
        if self._ended_ms and idle < self._ended_ms:
            return
        (stored,) = await self._database.read(games.load, [game.id])
        if stored is None or stored.packed >= game.seq:
            return
        span = Span(game.id, stored.packed, game.seq)
        ((overtaken, rows),) = await self._database.read(games.read_events, [span])
        if overtaken:
            return
        if stored.packed + len(rows) != game.seq:
            return self._refuse(game.id, game.seq, "Some of the game's events are missing.")
        if body := await self._new_pack(stored, rows):
            pack = Pack(game.id, stored.packed, game.seq, body, home, moves)
            await self._database.write(partial(packs.save, pack=pack))
            self.packed += 1
            metrics.packed.inc()

    async def _rewrite_some(self) -> int:
        if self._old_after is None:
            return 0
        found = await self._database.read(packs.with_old_packs, self._old_after, LOOKED_AT_ONCE)
        for game in found:
            self._old_after = game  # Even if it kills the worker, the next try starts after it.
            await self.rewrite(game)
        if not found:
            self._old_after = None
        return len(found)

    async def rewrite(self, game: str) -> None:
        """Bring a game's pack to today's format."""
        (stored,) = await self._database.read(games.load, [game])
        if stored and (body := await self._new_pack(stored, [])):
            save = partial(packs.rewrite, game=game, packed=stored.packed, body=body)
            await self._database.write(save)
            self.rewritten += 1

    async def _new_pack(self, stored: StoredGame, rows: list[bytes]) -> bytes | None:
        """None for a game that must be left as it is, which is logged."""
        made: bytes | PackError | None = await self._run(
            packing.pack, log.for_packing(stored), rows
        )
        if isinstance(made, bytes):
            return made
        self._refuse(stored.row.id, stored.packed + len(rows), str(made or "The worker failed."))
        return None

    def _refuse(self, game: str, seq: int, cause: str) -> None:
        structlog.get_logger().warning("game can't be packed", game=game, cause=cause)
        self.refused[game] = seq
        if len(self.refused) > REMEMBERED_REFUSALS:
            del self.refused[next(iter(self.refused))]
