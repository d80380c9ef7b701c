"""What watched players are playing, for any number of readers."""

from collections.abc import AsyncGenerator

from kibitz_protocol import Playing, requests
from kibitz_protocol.replies import PlayingOk

from .link import Link
from .subscription import Subscription


class Channel(Subscription):
    _noun = "player"
    state: Playing

    def __init__(self, link: Link, player: str) -> None:
        super().__init__(link)
        self._player, self._readers = player, 0

    async def updates(self) -> AsyncGenerator[Playing, None]:
        self._readers += 1
        try:
            await self._catch_up()
            while not self._failure:
                yield (playing := self.state)
                await self._link.until(lambda: self.state != playing or self._failure)
            raise self._failure
        finally:
            self._readers -= 1
            if not self._readers:
                self._end()
                self._link.tell(requests.UnwatchPlayer, player=self._player)

    def _watched(self, reply: PlayingOk) -> None:
        self._reopen()
        self.state = reply.playing

    async def _catch_up(self) -> None:
        if self._readers:
            await self._link.ask(requests.WatchPlayer, self._watched, player=self._player)
