"""A player's channel: what it has to show, from one of their public games to the next."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from kibitz_protocol import Player, Playing, Variant
from kibitz_protocol.errors import KibitzError, Sealed

from ..client import Client
from ..duels import hides_rival
from ..game import LiveGame
from . import duel_words, words
from .lookup import variant_named

POLL_SECONDS = 2
"""The server pushes nothing about a sealed game, so the channel asks again this often."""
ENDING_SECONDS = 2
"""How long a game's last events may take to come, once its player's channel has moved on."""


class Scene(NamedTuple):
    """A game to watch, or a sealed one's `progress` in words, or with neither a pause."""

    player: Player
    race: str | None = None
    live: LiveGame | None = None
    why_sealed: str = ""
    progress: str = ""


def waiting_news(player: Player) -> list[str]:
    return [f"{words.name_of(player)} isn't playing in public now.", "Waiting for their next game."]


def sealed_news(player: Player, race_link: str) -> str:
    return f"{words.name_of(player)} is playing in a race: {race_link}"


async def sealed_progress(client: Client, game: str, variants: Sequence[Variant]) -> str:
    """How far a sealed game has got, unless that would spoil the viewer's own duel."""
    splits = await client.splits(game)
    page = await client.standings(str(splits.race), limit=1)
    if hides_rival(page.race, page.you):
        return duel_words.HIDDEN
    return words.progress(splits, variant_named(variants, page.race.variant))


class Tuner:
    """Get one from `tuned_to`. It skips to the player's latest game whenever it is asked."""

    def __init__(self, client: Client, player: Player, variants: Sequence[Variant]) -> None:
        self._client, self._variants = client, variants
        self._playing = Playing(player=player, game=None, race=None)
        self._scene: Scene | None = None
        self._changed = asyncio.Event()
        self._listener = asyncio.create_task(self._listen(player.id))
        self._listener.add_done_callback(lambda _: self._changed.set())

    async def _listen(self, player: str) -> None:
        async with contextlib.aclosing(self._client.playing(player)) as changes:
            async for self._playing in changes:
                self._changed.set()

    async def next_scene(self) -> Scene:
        """Wait until there is something else to show. Raises only if the channel is lost."""
        while True:
            with contextlib.suppress(TimeoutError):
                watching = self._scene and self._scene.live and not self._scene.live._failure
                poll = POLL_SECONDS if self._playing.game and not watching else None
                await asyncio.wait_for(self._changed.wait(), poll)
            self._changed.clear()
            if self._listener.done():
                self._listener.result()
            try:
                scene = await self._look(self._playing)
            except KibitzError:  # The server may be away for longer than a request waits.
                if self._client._link.failure:
                    raise
                self._scene = None
                continue
            if scene and scene != self._scene:
                self._scene = scene
                return scene

    async def moved_on(self) -> None:
        """Wait until the player has left the game on show, or the viewer has lost it."""
        live = self._scene and self._scene.live
        while live and live.id == self._playing.game and not self._listener.done():
            if live._failure:
                break
            self._changed.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
        self._changed.set()
        if live:
            with contextlib.suppress(TimeoutError, KibitzError):
                ended = self._client._link.until(lambda: live.over or live._failure)
                await asyncio.wait_for(ended, ENDING_SECONDS)

    async def _look(self, playing: Playing) -> Scene | None:
        """None if it is still the game on show."""
        player, shown = playing.player, self._scene and self._scene.live
        if playing.game is None:
            return Scene(player)
        if shown and shown.id == playing.game:
            if shown.over or not (shown._closed or shown._failure):
                return None
            self._scene = None
        try:
            return Scene(player, playing.race, await self._client.watch(playing.game))
        except Sealed as refusal:
            progress = await sealed_progress(self._client, playing.game, self._variants)
            return Scene(player, playing.race, None, words.why_sealed(refusal), progress)


@contextlib.asynccontextmanager
async def tuned_to(
    client: Client, player: Player, variants: Sequence[Variant]
) -> AsyncIterator[Tuner]:
    tuner = Tuner(client, player, variants)
    try:
        yield tuner
    finally:
        tuner._listener.cancel()
