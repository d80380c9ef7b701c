"""A game's gallery that keeps itself up to date."""

from collections.abc import AsyncIterator, Callable

from kibitz_protocol import Gallery, Game, requests
from kibitz_protocol.replies import GalleryOk, GalleryPush

from .link import Link
from .subscription import Subscription


class LiveGallery(Subscription):
    """The spectators' side of a game. Get one from a `LiveGame`. Only looking needs no player."""

    _noun = "game"
    state: Gallery
    """The odds, calls and reactions. They may lag the game."""

    def __init__(self, link: Link, game: Callable[[], Game]) -> None:
        super().__init__(link)
        self._game = game

    async def react(self, reaction: str) -> None:
        """With `applause`, `gasp`, `groan` or `think`."""
        await self._link.ask(requests.React, bool, game=self._game().id, reaction=reaction)

    async def call(self, move: str) -> None:
        """Guess the next move. Raises `IllegalMove`, or `Stale` if the player was quicker."""
        game = self._game()
        await self._link.ask(requests.Call, bool, game=game.id, seq=game.seq, move=move)

    async def updates(self) -> AsyncIterator[Gallery]:
        """The gallery now and as it changes, until the game ends. A slow reader skips ahead."""
        while not self._closed:
            yield (gallery := self.state)
            await self._link.until(
                lambda: self.state is not gallery or self._closed or self._game().outcome
            )
            if self.state is gallery:
                break
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Stop following the gallery, but not its game."""
        await self._unwatch(requests.UnwatchGallery, game=self._game().id)

    def _receive(self, view: GalleryOk | GalleryPush) -> None:
        self.state = view.gallery

    def _watched(self, reply: GalleryOk) -> None:
        self._reopen()
        self._receive(reply)

    async def _catch_up(self) -> None:
        await self._link.ask(requests.WatchGallery, self._watched, game=self._game().id)
