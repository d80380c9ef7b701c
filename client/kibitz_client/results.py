"""The public races that finish, for any number of readers."""

from collections import deque
from collections.abc import AsyncIterator

from kibitz_protocol import Race, requests

from .link import Link
from .subscription import Subscription

KEPT = 1000


class Results(Subscription):
    _noun = "feed of results"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._closed = True
        self._latest = deque[Race](maxlen=KEPT)
        self._received = self._readers = 0

    async def each(self) -> AsyncIterator[Race]:
        given, self._readers = self._received, self._readers + 1
        try:
            await self._catch_up()
            while True:
                await self._until_more_than(given)
                behind = min(self._received - given, KEPT)
                given = self._received - behind + 1
                yield self._latest[-behind]
        finally:
            self._readers -= 1

    def receive(self, race: Race) -> None:
        if self._readers:
            self._latest.append(race)
            self._received += 1

    async def _until_more_than(self, count: int) -> None:
        await self._link.until(lambda: self._received > count or self._failure)
        if self._failure:
            raise self._failure

    async def _catch_up(self) -> None:
        if self._readers:
            await self._link.ask(requests.WatchResults, lambda _: self._reopen())
