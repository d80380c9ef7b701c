"""Does what the clock makes due: deals, timeouts, and the change of day.

Every server runs one. They need no leader, since the store lets each thing happen only once.
"""

import asyncio
from functools import partial
from math import inf

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.errors import NotFound, Unavailable

from ..clock import Clock
from ..games.cache import GameCache
from ..games.loaded import LoadedGame
from ..store import Database, games, progress, races, tournaments
from ..tasks import LONG_REST
from .caches import Contests
from .dailies import Dailies
from .kinds import tournament

BATCH = 200
TALLY_SECONDS = 2
LONGEST_REST, SHORTEST_REST, DEAL_REST = 5, 0.002, 0.5
"""Seconds between ticks. A time set on this server ends the rest; one set elsewhere doesn't."""


class Scheduler:
    def __init__(
        self,
        database: Database,
        game_cache: GameCache,
        contests: Contests,
        dailies: Dailies,
        clock: Clock,
    ) -> None:
        self._database, self._game_cache, self._clock = database, game_cache, clock
        self._races, self._writers, self._dailies = contests.races, contests.writers, dailies

    async def tick(self) -> float:
        """Do what is due, and give the seconds until more may be."""
        # Games come first, since a day finishes only after its last game has.
        next_deadline = await self._end_games()
        next_change = await self._advance_races()
        soonest = min(next_deadline, next_change, await self._open_dailies())
        return min(LONGEST_REST, max(SHORTEST_REST, (soonest - self._clock()) / 1000))

    async def tally(self) -> float:
        """Tally the races that nobody watches, and what a server that died left queued."""
        waiting = await self._database.read(progress.waiting)
        await asyncio.gather(*map(self._writers.races.tally_if_free, waiting))
        return TALLY_SECONDS if waiting or self._races.loaded else LONG_REST / 3

    async def retire_idle_tournaments(self) -> float:
        due = await self._database.read(tournaments.due, self._clock(), BATCH)
        change = self._writers.tournaments.change
        await asyncio.gather(*(change(one, tournament.retire) for one in due))
        return LONG_REST

    async def _end_games(self) -> float:
        deadlines = await self._database.read(games.next_deadlines, BATCH, self._clock.steps)
        upcoming, now = deadlines.items(), self._clock()
        # All are loaded before any ends, so that their endings share a commit.
        due = await asyncio.gather(*(self._load(game) for game, at in upcoming if at < now))
        await asyncio.gather(*(loaded.expire() for loaded in due if loaded))
        if len(due) == BATCH:
            return now
        return next((at + 1 for _, at in upcoming if at >= now), inf)

    async def _load(self, game: str) -> LoadedGame | None:
        try:
            return await self._game_cache.get(game)
        except NotFound:  # It is damaged, and the log has said so. Its race must still finish.
            await self._database.write(partial(progress.set_aside, game=game, now=self._clock()))
            return None

    async def _advance_races(self) -> float:
        upcoming = (await self._database.read(races.next_due, BATCH)).items()
        now = self._clock()
        due = await asyncio.gather(*(self._advance(race) for race, at in upcoming if at <= now))
        # The races that just advanced have new due times, so tick again soon to read them.
        return now + 100 if due else next((at for _, at in upcoming), inf)

    async def _advance(self, race: str) -> None:
        await self._writers.races.change(race)
        if loaded := self._races.loaded.get(race):
            await loaded.sync()

    async def _open_dailies(self) -> float:
        again = inf
        for variant in EXPERTS:
            try:
                again = min(again, (await self._dailies.open(variant)).closes_at)
            except Unavailable:  # Its deal is being proved.
                again = min(again, self._clock() + 1000 * DEAL_REST)
        return again
