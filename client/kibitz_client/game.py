"""A game that keeps itself up to date."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from kibitz_protocol import Dealt, Event, Game, fold, requests
from kibitz_protocol.replies import HintOk

from .link import Link
from .subscription import Subscription


class LiveGame(Subscription):
    """A game that you play or watch. Get one from a `Client`.

    Actions return once they are stored and `state` shows them. They raise `IllegalMove`,
    `GameOver`, `Forbidden`, `LimitReached`, or `Stale` if another connection moved first.
    """

    state: Game
    """The game as it stands. Each event replaces it with a new object."""

    def __init__(self, link: Link, game_id: str) -> None:
        super().__init__(link)
        self.id = game_id
        self.watchers = 0
        """How many others watch."""
        self._events: dict[int, Event] = {}
        self._since: int | None = None
        self._turn = asyncio.Lock()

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
        return await self._act(requests.Resign)

    async def hint(self) -> str | None:
        """A move that helps, judged by the cards seen so far, or None."""
        async with self._turn:
            reply: HintOk = await self._link.ask(requests.Hint, lambda ok: ok, game=self.id)
        return reply.move

    async def events(self, since: int | None = None) -> AsyncIterator[Event]:
        """Each event after `since`, in order and once, until the game ends or is closed.

        By default they start where the latest `start` or `watch` did. Events that this client
        was never sent are left out: for those, watch with `since`.
        """
        seq = self._since or 0
        if since is not None:
            while seq > since and seq in self._events:
                seq -= 1
            seq = max(seq, since)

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
        """Stop watching, until your next action. The game itself goes on."""
        if not self.over:
            await self._unwatch(requests.Unwatch, game=self.id)

    async def _act(self, kind: type[requests.AboutGame], **fields: Any) -> Game:
        async with self._turn:
            if issubclass(kind, requests.Action):
                fields["seq"] = self.state.seq
            if self._closed:  # Unwatched, `seq` would stand still, and a new move pass for a retry.
                await self._catch_up()
            return await self._link.ask(kind, lambda _: self.state, game=self.id, **fields)

    def _adopt(self, game: Game, since: int | None = None) -> "LiveGame":
        """Take the state from a reply, which follows on from the events after `since`."""
        self.state, self._since = game, game.seq if since is None else since
        self._closed, self._failure = False, None
        return self

    def _receive(self, event: Event) -> None:
        self._events[event.seq] = event
        if self._since is None:
            if isinstance(event, Dealt):
                self._adopt(fold(None, event), 0)
        elif event.seq == self.state.seq + 1:
            self.state = fold(self.state, event)

    async def _catch_up(self) -> None:
        if self._since is None or self.over:
            return
        self.watchers = 0  # The server speaks of a crowd only if there is one.
        await self._link.ask(
            requests.Watch,
            lambda reply: self._adopt(reply.game, self._since),
            game=self.id,
            since=self.state.seq,
        )
