"""Does what the clock makes due: deals, timeouts, and the change of day.

Every server runs one. They need no leader, since the store lets each thing happen only once.
"""

import asyncio
import contextlib
from datetime import date
from functools import partial

from kibitz_protocol.errors import NotFound, Unavailable

from ..games.tables import Tables
from ..rules import VARIANTS
from ..store import Database, games, races
from ..tasks import Clock
from . import steps
from .rooms import Rooms

BATCH = 200
LONGEST_REST, SHORTEST_REST = 0.5, 0.002


class Referee:
    def __init__(self, database: Database, tables: Tables, rooms: Rooms, clock: Clock) -> None:
        self._database, self._tables, self._rooms, self._clock = database, tables, rooms, clock
        self._opened: dict[str, date] = {}

    async def tick(self) -> float:
        """Do what is due, and give the seconds until more may be."""
        # Games come first, since a day finishes only after its last game has.
        next_deadline = await self._end_games()
        next_change = await self._advance_races()
        await self._open_dailies()
        soonest = min(next_deadline, next_change)
        return min(LONGEST_REST, max(SHORTEST_REST, (soonest - self._clock()) / 1000))

    async def _end_games(self) -> float:
        upcoming = (await self._database.read(games.next_deadlines, BATCH)).items()
        now = self._clock()
        ended = await asyncio.gather(*(self._end(game) for game, at in upcoming if at < now))
        if len(ended) == BATCH and any(ended):
            return now
        return next((at + 1 for _, at in upcoming if at >= now), float("inf"))

    async def _end(self, game: str) -> bool:
        with contextlib.suppress(NotFound):  # It is damaged, and the log has said so.
            await (await self._tables.get(game)).expire()
            return True
        return False

    async def _advance_races(self) -> float:
        upcoming = (await self._database.read(races.next_due, BATCH)).items()
        now = self._clock()
        due = await asyncio.gather(
            *(self._advance(race, now) for race, at in upcoming if at <= now)
        )
        # What has just been dealt may be past its deadline already, after an outage.
        return now + 20 if due else next((at for _, at in upcoming), float("inf"))

    async def _advance(self, race: str, now: int) -> None:
        await self._database.write(partial(steps.advance, race=race, now=now), race)
        if room := self._rooms.loaded.get(race):
            await room.sync()

    async def _open_dailies(self) -> None:
        today = self._rooms.calendar.today()
        for variant in VARIANTS:
            if self._opened.get(variant) != today:
                with contextlib.suppress(Unavailable):
                    await self._rooms.open_daily(variant, today)
                    self._opened[variant] = today
