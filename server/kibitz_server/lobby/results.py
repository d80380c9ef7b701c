"""Tells whoever asks of each public race that finishes, on any server."""

import asyncio

from kibitz_protocol import codec
from kibitz_protocol.replies import ResultPush

from ..contests.caches import Races
from ..fanout.outbox import Outbox, frames
from ..fanout.topics import SLICE
from ..store import Database, results
from ..tasks import LONG_REST, Alarm, chunks

CHECK_SECONDS = 0.5
RACES_AT_ONCE, STANDINGS_SENT = 20, 3


class Results:
    over = False

    def __init__(self, database: Database, races: Races) -> None:
        self.alarm = Alarm()
        self._database, self._races = database, races
        self._watchers: set[Outbox] = set()
        self._sent_until = 0

    async def admit(self, outbox: Outbox) -> None:
        if not self._watchers:
            latest = await self._database.read(results.latest)
            if not self._watchers:  # Another connection may have come first meanwhile.
                self._sent_until = latest
        self._watchers.add(outbox)
        self.alarm.within(CHECK_SECONDS)

    def dismiss(self, outbox: Outbox) -> None:
        self._watchers.discard(outbox)

    async def check(self) -> float:
        if not self._watchers:
            return LONG_REST
        after = self._sent_until
        found = await self._database.read(results.after, after, RACES_AT_ONCE)
        pushes = frames(await asyncio.gather(*(self._push(race) for _, race in found)))
        if not found or after != self._sent_until:
            return CHECK_SECONDS
        self._sent_until = found[-1][0]
        for some in chunks(list(self._watchers), SLICE):
            Outbox.send_to_all(self._watchers.intersection(some), pushes)
            await asyncio.sleep(0)
        return 0

    async def _push(self, race: str) -> bytes:
        loaded = await self._races.get(race)
        page = await loaded.read_page(None, 0, STANDINGS_SENT, bots=False)
        return codec.encode(ResultPush(race=page.race))
