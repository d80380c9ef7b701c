"""A player's unread notices, kept up to date."""

from collections.abc import AsyncIterator

from kibitz_protocol import Notice, requests
from kibitz_protocol.replies import NoticesOk

from .link import Link
from .subscription import Subscription

KEPT = 50
"""As many as the server keeps."""


class Inbox(Subscription):
    _noun = "player"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._closed = True
        self.unread: list[Notice] = []
        """Oldest first. Each change replaces the list."""

    async def watch(self) -> list[Notice]:
        """Ask again each time, since no push says that another device has read some."""
        await self._catch_up()
        return list(self.unread)

    async def each(self) -> AsyncIterator[Notice]:
        await self._catch_up()
        # An id alone won't do, since a server that is restored from a backup uses ids again.
        given = set[tuple[int, int]]()

        def next_notice() -> Notice | None:
            return next((one for one in self.unread if (one.id, one.at) not in given), None)

        while True:
            await self._link.until(lambda: next_notice() or self._failure)
            if self._failure:
                raise self._failure
            if notice := next_notice():
                given &= {(one.id, one.at) for one in self.unread}
                given.add((notice.id, notice.at))
                yield notice

    async def read(self, until: int) -> None:
        def adopt(_reply: object) -> None:
            self.unread = [one for one in self.unread if one.id > until]

        await self._link.ask(requests.ReadNotices, adopt, until=until)

    def receive(self, notice: Notice) -> None:
        if all(one.id != notice.id for one in self.unread):
            self.unread = [*self.unread, notice][-KEPT:]

    async def _catch_up(self) -> None:
        def adopt(reply: NoticesOk) -> None:
            self._reopen()
            self.unread = reply.notices

        await self._link.ask(requests.WatchNotices, adopt)
