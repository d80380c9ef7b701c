"""Ending race games from outside, without loading them."""

import asyncio
import contextlib
from collections.abc import Collection
from functools import partial

from kibitz_protocol import Ended

from ..clock import Clock
from ..store import Conflict, Database, games, progress
from ..store.games import LastEvent
from ..store.rows import Progress
from . import builder, log


async def stop(database: Database, ids: Collection[str], clock: Clock) -> None:
    """End each game as `stopped`, unless it has ended, or a move is stored first."""
    found = await database.read(games.last_events, ids)
    await asyncio.gather(*(_stop(database, one, clock) for one in found))


async def _stop(database: Database, game: LastEvent, clock: Clock) -> None:
    now = clock() - clock.skipped_since(game.started_at)
    try:
        last = log.read(game.body)
    except ValueError:
        return await database.write(partial(progress.set_aside, game=game.id, now=now))
    if isinstance(last, Ended):
        return
    at = max(now, last.at)
    outcome, at = ("stopped", at) if at <= game.deadline else ("timeout", game.deadline)
    event, undos = builder.ended(last, game.started_at, outcome, at), last.seq - 1 - last.moves
    where = event.game, event.seq, game.race, game.player
    result = Progress(*where, last.home, last.moves, undos, outcome, event.elapsed_ms)
    with contextlib.suppress(Conflict):
        await database.append([(event.game, event.seq, builder.encoded(event))], result)
