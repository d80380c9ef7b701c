"""A game that keeps itself up to date."""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from kibitz_protocol import Dealt, Event, Game, fold, requests
from kibitz_protocol.errors import Stale
from kibitz_protocol.events import Board, SetBack, part
from kibitz_protocol.replies import HintOk

from .gallery import LiveGallery
from .link import Link
from .subscription import Subscription


class LiveGame(Subscription):
    """A game that you play or watch. Get one from a `Client`.

    Actions return once they are stored and `state` shows them. They raise `IllegalMove`,
    `GameOver`, `Forbidden`, `LimitReached`, or `Stale` if another connection moved first or the
    game was set back.
    """

    _noun = "game"
    state: Game
    """The game as it stands. Each event replaces it with a new object."""

    def __init__(self, link: Link, game_id: str) -> None:
        super().__init__(link)
        self.id = game_id
        self.watchers = 0
        """How many others watch."""
        self.present = True
        """Whether its player is connected to it."""
        self._gallery: LiveGallery | None = None
        self._setback: SetBack | None = None
        self._diverged = False
        """Whether the server's events have turned out not to be the ones held here."""
        self._events: dict[int, Event] = {}
        self._since: int | None = None
        self._action_lock = asyncio.Lock()

    @property
    def over(self) -> bool:
        return self.state.outcome is not None

    async def play(self, move: str) -> Game:
        """Play a move, such as one from `state.legal`."""
        return await self._act(requests.Move, move=move)

    async def undo(self) -> Game:
        """Take back the latest move."""
        return await self._act(requests.Undo)

    async def redo(self) -> Game:
        """Play the latest undone move again: the first of `state.redo`."""
        return await self._act(requests.Redo)

    async def finish(self) -> Game:
        """Play out a game that is `finishable`."""
        return await self._act(requests.Finish)

    async def resign(self) -> Game:
        return await self._act(requests.Resign)

    async def hint(self) -> str | None:
        """A move that helps, judged by the cards seen so far, or None."""
        async with self._action_lock:
            reply: HintOk = await self._link.ask(requests.Hint, lambda ok: ok, game=self.id)
        return reply.move

    async def gallery(self) -> LiveGallery:
        """Follow its odds, calls and reactions. `Forbidden` while you play it in a race."""
        self._gallery = gallery = self._gallery or LiveGallery(self._link, lambda: self.state)
        await gallery._catch_up()
        return gallery

    async def events(self, since: int | None = None) -> AsyncIterator[Event]:
        """Each event after `since`, in order and once, until the game ends or is closed.

        By default they start where the latest `start` or `watch` did. Events that this client
        was never sent are left out: for those, watch with `since`.

        If the server loses events, one of the kind `set_back` has the game as it then stands, and
        the rest follow on from that.
        """
        seq = self._since or 0
        if since is not None:
            while seq > since and seq in self._events:
                seq -= 1
            seq = max(seq, since)
        reported = self._setback if seq <= self.state.seq else None

        def ready() -> object:
            return (
                self._setback is not reported
                or seq + 1 in self._events
                or self.over
                or self._closed
            )

        while True:
            await self._link.until(ready)
            if self._setback and self._setback is not reported:
                reported, seq = self._setback, self._setback.seq
                yield reported
            elif seq + 1 in self._events:
                seq += 1
                yield self._events[seq]
            else:
                break
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Stop watching, until your next action. The game itself goes on."""
        closing = [self._gallery.close()] if self._gallery and not self._gallery._closed else []
        if not self.over:
            closing.append(self._unwatch(requests.Unwatch, game=self.id))
        # Both at once, or the second could undo a `watch` that was sent meanwhile.
        await asyncio.gather(*closing)

    async def _act(self, kind: type[requests.AboutGame], **fields: Any) -> Game:
        async with self._action_lock:
            if issubclass(kind, requests.Action):
                fields["seq"] = self.state.seq
            setbacks = self.setbacks
            # A closed game gets no events, so its `seq` may be old, and the server would take a
            # new move for the retry of an earlier one.
            if self._closed:
                await self._catch_up()
            try:
                return await self._link.ask(kind, lambda _: self.state, game=self.id, **fields)
            except Stale as stale:
                if self.setbacks == setbacks:
                    raise
                raise Stale(
                    "The game was set back, so that wasn't played.", "set_back", seq=stale.seq
                ) from None

    def _adopt(self, game: Game, since: int | None = None) -> "LiveGame":
        """Take the state from a reply, which follows on from the events after `since`."""
        if self._since is not None and (self._diverged or game.seq < self.state.seq):
            self._set_back(game)
            since = None
        self.state, self._since = game, game.seq if since is None else since
        self._reopen()
        return self

    def _set_back(self, game: Game) -> None:
        """Drop every event held here, since the server may no longer have any of them."""
        self._events, self._diverged = {}, False
        self._setback = SetBack(
            game=game.id,
            at=round(time.time() * 1000),
            outcome=game.outcome,
            elapsed_ms=game.elapsed_ms,
            redo=game.redo,
            **part(game, Board),
        )
        self._note_setback()

    def _receive(self, event: Event) -> None:
        if self._since is None:
            if isinstance(event, Dealt):
                self._adopt(fold(None, event), 0)
        elif self._diverged or (event.seq == self.state.seq and not self._matches_state(event)):
            self._diverged = True
            return
        elif event.seq == self.state.seq + 1:
            self.state = fold(self.state, event)
        self._events[event.seq] = event

    def _matches_state(self, event: Event) -> bool:
        game, held = self.state, self._events.get(event.seq, event)
        same_piles = all(game.piles.get(name) == cards for name, cards in event.piles.items())
        return same_piles and (game.moves, held.at) == (event.moves, event.at)

    async def _catch_up(self) -> None:
        if self._since is None:
            return
        self.watchers = 0  # The server pushes a count of watchers only if there are any.
        watch = partial(
            self._link.ask,
            requests.Watch,
            lambda reply: self._adopt(reply.game, self._since),
            game=self.id,
        )
        try:
            # Ask for the latest event again, to compare it with the one held here. A game that was
            # set back may since have been played past this point with other moves.
            await watch(since=self.state.seq - 1)
        except Stale:
            await watch()
