"""A game that keeps itself up to date."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from kibitz_protocol import Dealt, Event, Game, fold, requests
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.replies import HintOk

from .link import Link


class LiveGame:
    """A game that you play or watch. Get one from a `Client`.

    Actions return once they are stored and `state` shows them. They raise `IllegalMove`,
    `GameOver`, `Forbidden`, `LimitReached`, or `Stale` if another connection moved first.
    """

    state: Game
    """The game as it stands. Each event replaces it with a new object."""

    def __init__(self, link: Link, game_id: str) -> None:
        self.id = game_id
        self.watchers = 0
        """How many others watch."""
        self._link = link
        self._events: dict[int, Event] = {}
        self._since: int | None = None
        self._turn = asyncio.Lock()
        self._closed = False
        self._failure: KibitzError | None = None

    @property
    def over(self) -> bool:
        return self.state.outcome is not None

    async def play(self, move: str) -> Game:
        """Play a move, such as one from `state.legal`."""
        return await self._act(requests.Move, move=move)

    async def undo(self) -> Game:
        """Take back the latest move."""
        return await self._act(requests.Undo)

    async def finish(self) -> Game:
        """Play out a game that is `finishable`."""
        return await self._act(requests.Finish)

    async def resign(self) -> Game:
        async with self._turn:
            return await self._link.ask(requests.Resign, lambda _: self.state, game=self.id)

    async def hint(self) -> str | None:
        """A move that helps, judged by the cards seen so far, or None."""
        async with self._turn:
            reply: HintOk = await self._link.ask(requests.Hint, lambda ok: ok, game=self.id)
        return reply.move

    async def events(self, since: int | None = None) -> AsyncIterator[Event]:
        """Each event after `since`, in order and once, until the game ends or is closed.

        By default, and at the earliest, they start where watching began.
        """
        seq = max(since or 0, self._since or 0)

        def ready() -> object:
            return seq + 1 in self._events or self.over or self._closed

        while True:
            await self._link.until(ready)
            if seq + 1 not in self._events:
                break
            seq += 1
            yield self._events[seq]
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Stop watching. The game itself goes on."""
        self._closed = True
        self._link.wake()
        if not self.over and not self._link.failure:
            await self._link.ask(requests.Unwatch, lambda _: None, game=self.id)

    async def _act(self, kind: type[requests.Action], **fields: Any) -> Game:
        async with self._turn:
            fields |= {"game": self.id, "seq": self.state.seq}
            return await self._link.ask(kind, lambda _: self.state, **fields)

    def _adopt(self, game: Game, since: int | None = None) -> "LiveGame":
        """Take the state from a reply, which follows on from the events after `since`."""
        first = game.seq if since is None else since
        if self._since is not None and all(
            seq in self._events for seq in range(self._since + 1, first + 1)
        ):
            first = min(first, self._since)
        self.state, self._since, self._closed, self._failure = game, first, False, None
        return self

    def _receive(self, event: Event) -> None:
        self._events[event.seq] = event
        if self._since is None:
            if isinstance(event, Dealt):
                self._adopt(fold(None, event), 0)
        elif event.seq == self.state.seq + 1:
            self.state = fold(self.state, event)

    async def _resume(self) -> None:
        if self._since is None or self.over or self._closed:
            return
        try:
            since = self.state.seq
            await self._link.ask(
                requests.Watch, lambda ok: self._adopt(ok.game, since), game=self.id, since=since
            )
        except KibitzError as error:
            self._closed, self._failure = True, error
            self._link.wake()
