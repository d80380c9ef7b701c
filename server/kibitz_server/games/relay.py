"""Keeps the games in memory up to date with what other writers store."""

import asyncio
from collections.abc import Iterable, Mapping
from functools import partial

import orjson

from ..fanout.broker import Broker
from ..store import Database, games
from ..tasks import chunks, in_background
from .loaded import LoadedGame

CHUNK = 1000
GATHERING_SECONDS = 0.01
"""Games whose subscriptions start within this share one look at the store."""
CHECK_SECONDS, CHECK_SECONDS_WITHOUT_BROKER = 2.0, 0.5


class Relay:
    """The broker brings events at once; a regular look at the store brings any that it lost."""

    def __init__(
        self, database: Database, broker: Broker | None, loaded_games: Mapping[str, LoadedGame]
    ) -> None:
        self._database, self._broker, self._games = database, broker, loaded_games
        self._doubted: set[str] = set()

    def tell(self, game: str, events: list[bytes]) -> None:
        if self._broker:
            self._broker.publish(game, b"\n".join(events))

    def follow(self, loaded: LoadedGame) -> None:
        if self._broker and not loaded.state.ended:
            self._broker.subscribe(loaded.row.id, partial(self._hear, loaded))

    def forget(self, game: str) -> None:
        if self._broker:
            self._broker.unsubscribe(game)

    async def check(self) -> float:
        await self._check([game for game, loaded in self._games.items() if loaded.shared])
        lost = self._broker and not self._broker.connected
        return CHECK_SECONDS_WITHOUT_BROKER if lost else CHECK_SECONDS

    def _hear(self, loaded: LoadedGame, message: bytes | None) -> None:
        if message is None:  # Events may have passed before the subscription took hold.
            if not self._doubted:
                in_background(self._check_doubted())
            self._doubted.add(loaded.row.id)
        else:
            events = message.split(b"\n")
            loaded.hear(orjson.loads(events[0])["seq"], events)

    async def _check_doubted(self) -> None:
        await asyncio.sleep(GATHERING_SECONDS)
        doubted, self._doubted = self._doubted, set()
        await self._check(doubted)

    async def _check(self, ids: Iterable[str]) -> None:
        loaded = self._games
        live = [game for game in ids if game in loaded and not loaded[game].state.ended]
        for some in chunks(live, CHUNK):
            latest = await self._database.read(games.latest_seqs, some)
            behind = [game for game in latest if game in loaded and loaded[game].seq < latest[game]]
            await asyncio.gather(*(loaded[game].sync() for game in behind))
