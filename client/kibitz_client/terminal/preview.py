"""The featured game, playing live in a corner of the lobby."""

import asyncio
import contextlib

from textual.containers import Container

from kibitz_protocol import Variant
from kibitz_protocol.errors import KibitzError

from ..client import Client, connect
from ..shared import words
from .board import Board
from .paint import Marks
from .text import plain

LINGER_SECONDS = 2


class Preview(Container):
    async def follow(self, server: str, variants: list[Variant]) -> None:
        """Until cancelled, on a connection of its own.

        A client has one subscription to a game, so on the shared one, stopping this would also
        stop the page that was just opened to watch the same game.
        """
        by_id = {variant.id: variant for variant in variants}
        while True:
            with contextlib.suppress(KibitzError):
                async with connect(server, guest=True) as client:
                    async for lobby in client.lobby_updates(top=0):
                        if lobby.featured:
                            await self._show(client, lobby.featured, by_id)
            await asyncio.sleep(LINGER_SECONDS)

    async def _show(self, client: Client, game: str, variants: dict[str, Variant]) -> None:
        """Until the game ends or another is featured."""
        live = await client.watch(game)
        if (variant := variants.get(live.state.variant)) is None:
            return
        self.border_title = plain(f"★ {words.name_of(live.state.player)} · {variant.name}")
        await self.remove_children()
        await self.mount(board := Board(variant.layout, live.state))
        while not live.over and (await client.lobby(top=0)).featured == game:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LINGER_SECONDS):
                    await anext(live.events(live.state.seq), None)
            board.show(live.state, Marks())
        self.border_title = None
        await self.remove_children()
        await live.close()
