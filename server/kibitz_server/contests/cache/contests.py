"""The one way to get a contest, change it and watch it."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, Unavailable

from ...access import hosts
from ...clock import Clock
from ...ids import is_id
from ...store import Database
from ...store.database import ForSet
from ...store.rows import Version
from ...tasks import LONG_REST, Alarm
from ..writer import Writer
from .budget import Budget
from .contest import LoadedContest, Watcher
from .presence import Presence

CHECK_SECONDS = 0.2
TALLY_PATIENCE = 2
"""Seconds that a reader waits for the latest moves to be tallied."""

L = TypeVar("L", bound=LoadedContest[Any])
R = TypeVar("R")

_PHRASES = {
    "remove": "remove somebody from",
    "cohost": "name a co-host of",
    "add_round": "add a round to",
}
"""The actions of a host that take more than their own word to say."""


class ContestCache(Generic[L]):
    """The races in memory, or the tournaments."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        budget: Budget,
        presence: Presence,
        *,
        writer: Writer[Any],
        rows: ForSet[str, R | None],
        versions: ForSet[str, Version],
        load: Callable[[R], L],
    ) -> None:
        self.loaded = WeakValueDictionary[str, L]()
        """A contest stays here as long as the budget, a watcher or a request refers to it."""
        self.writer, self.budget, self.presence, self.alarm = writer, budget, presence, Alarm()
        self._clock, self._load = clock, load
        self._row, self._version = database.reads(rows), database.reads(versions)

    async def get(self, contest: str, *, exact: bool = True) -> L:
        """The contest as stored now. If `exact`, moves are tallied first. Raises NotFound."""
        return await self._up_to_date(await self._find(contest), exact=exact)

    async def get_for(self, viewer: Player | None, contest: str, *, exact: bool = True) -> L:
        """As `get`, and make sure that the viewer's own entry is loaded, for `shown`."""
        loaded = await self._find(contest)
        return await self._up_to_date(loaded, exact=exact, stale=loaded.note_viewer(viewer))

    async def hosted(self, host: Player, contest: str, action: str) -> L:
        """As `get_for`, for something that only its host may do."""
        loaded = await self.get_for(host, contest, exact=False)
        if not hosts(host, loaded.row):
            message = "Only a host can " + _PHRASES.get(action, action) + " a {contest}."
            raise Forbidden(message, "not_host", action=action, contest=loaded.name)
        return loaded

    async def change(self, loaded: L, step: Callable[[Any], None], player: str | None = None) -> L:
        """The step is tried on a copy first, so a refusal or a repeat takes no lock."""
        if loaded.try_step(step, player, self._clock()):
            await self.writer.change(loaded.id, step, player)
            await loaded.sync()
        return loaded

    def watch(self, loaded: L, watcher: Watcher, top: int) -> None:
        loaded.admit(watcher, top)
        self.budget.keep(loaded)
        self.presence.follow(loaded)
        self.alarm.within(CHECK_SECONDS)

    async def check(self) -> float:
        """Bring those that are watched up to date."""
        watched = [one for one in self.loaded.values() if one.watchers]
        versions = await asyncio.gather(*(self._version(one.id) for one in watched))
        pairs = zip(watched, versions, strict=True)
        stale = [(one, stored) for one, stored in pairs if stored.queued or one.behind(stored)]
        await asyncio.gather(*(self._catch_up(one, stored.queued) for one, stored in stale))
        return CHECK_SECONDS if watched else LONG_REST

    async def _find(self, contest: str) -> L:
        if (loaded := self.loaded.get(contest)) is None:
            if (row := await self._row(contest) if is_id(contest) else None) is None:
                raise self.writer.not_found()
            loaded = self.loaded.setdefault(contest, self._load(row))
        return loaded

    async def _up_to_date(self, loaded: L, *, exact: bool, stale: bool = False) -> L:
        stored = await self._version(loaded.id)
        if tallying := stored.queued and exact:
            # If the tally is slow, answer without it. At worst, cards stay sealed for longer.
            with contextlib.suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(TALLY_PATIENCE):
                    await self.writer.change(loaded.id)
        if stale or tallying or loaded.behind(stored):
            await loaded.sync()
        self.budget.keep(loaded)
        return loaded

    async def _catch_up(self, loaded: L, queued: bool) -> None:
        if queued:
            await self.writer.tally_if_free(loaded.id)
        await loaded.sync()
