"""What a watched game, gallery, race and tournament have in common."""

import logging
from abc import ABC, abstractmethod
from typing import ClassVar

from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.requests import Request

from .link import Link

log = logging.getLogger("kibitz_client")


class Subscription(ABC):
    _noun: ClassVar[str]

    def __init__(self, link: Link) -> None:
        self._link = link
        self._closed = False
        self._failure: KibitzError | None = None
        """Why it was closed, if not by its holder."""
        self._last_connection = link.connections
        self.setbacks = 0
        """How often the server has come back with an earlier state, as after a restore."""

    @abstractmethod
    async def _catch_up(self) -> object:
        """Subscribe again, missing nothing."""

    async def _resume(self) -> None:
        try:
            if not self._closed:
                await self._catch_up()
        except KibitzError as error:
            gone = f"The server no longer has this {self._noun}, as after a restore from a backup."
            self._failure = NotFound(gone, "lost") if isinstance(error, NotFound) else error
            self._end()

    def _accepts(self, received: int, held: int) -> bool:
        """Whether to accept a state whose `rev` is `received`, when the one held here has `held`.

        An older state is ignored, unless it is the first on a new connection. Then the server has
        lost changes, and what it says is the truth.
        """
        first, self._last_connection = (
            self._last_connection != self._link.connections,
            self._link.connections,
        )
        if first and received < held:
            self._note_setback()
        return first or received >= held

    def _note_setback(self) -> None:
        self.setbacks += 1
        log.warning("The %s was set back: the server has lost its latest changes.", self._noun)

    async def _unwatch(self, kind: type[Request], **fields: str) -> None:
        self._end()
        if not self._link.failure:
            # The reply to an earlier request may reopen it, so it is closed again at this reply.
            await self._link.ask(kind, self._end, **fields)

    def _end(self, _reply: object = None) -> None:
        self._closed = True
        self._link.wake()

    def _reopen(self) -> None:
        self._closed, self._failure = False, None
