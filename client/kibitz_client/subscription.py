"""What a watched game, race and tournament have in common."""

from abc import ABC, abstractmethod
from typing import TypeVar

from kibitz_protocol.errors import KibitzError
from kibitz_protocol.requests import Request

from .link import Link

T = TypeVar("T")


def unless_default(value: T, default: T) -> T | None:
    """A request leaves out a field that is None."""
    return None if value == default else value


class Subscription(ABC):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._closed = False
        self._failure: KibitzError | None = None
        """Why it was closed, if not by its holder."""

    @abstractmethod
    async def _catch_up(self) -> object:
        """Subscribe again, missing nothing."""

    async def _resume(self) -> None:
        try:
            if not self._closed:
                await self._catch_up()
        except KibitzError as error:
            self._failure = error
            self._end()

    async def _unwatch(self, kind: type[Request], **fields: str) -> None:
        self._end()
        if not self._link.failure:
            # Again at the reply, since the reply to an earlier request may have reopened it.
            await self._link.ask(kind, self._end, **fields)

    def _end(self, _reply: object = None) -> None:
        self._closed = True
        self._link.wake()
