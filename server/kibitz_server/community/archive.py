"""All that is a player's, as a zip file that is made as it is read."""

import asyncio
import time
import zipfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import IO, Any

import orjson
from sqlalchemy import Connection

from kibitz_protocol import codec
from kibitz_protocol.errors import NotFound, Unavailable

from ..games.cache import GameCache
from ..games.records import record_pieces
from ..store import Database, devices, follows, notices, own_data, ratings
from ..store.own_data import Listing
from ..store.rows import Account

ROWS_AT_ONCE = 100
MOST_AT_ONCE = 8
"""A zip file ends with a list of its files, which takes about 400 bytes a game until then."""


class _Pipe:
    """What the zip file is written to."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes, /) -> int:
        self._written += data
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def take(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


class Archives:
    """After each game an export rests for `rest` times as long as that took."""

    def __init__(self, database: Database, game_cache: GameCache, rest: float) -> None:
        self._database, self._game_cache, self._rest = database, game_cache, rest
        self._turn, self._under_way = asyncio.Lock(), 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold this for as long as an export lasts."""
        if self._under_way >= MOST_AT_ONCE:
            raise Unavailable(
                "Many players are downloading their data. Try again.", "exports_busy", retry_ms=5000
            )
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1

    async def pieces(self, account: Account) -> AsyncIterator[bytes]:
        player, pipe = account.player.id, _Pipe()
        with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
            about = await self._database.read(_about, account)
            archive.writestr("player.json", orjson.dumps(about, option=orjson.OPT_INDENT_2))
            for name, listing in own_data.LISTINGS.items():
                with _new_file(archive, f"{name}.jsonl") as file:
                    async for rows in self._pages(listing, player):
                        file.writelines(codec.encode(row) + b"\n" for row in rows)
                        yield pipe.take()
            async for rows in self._pages(own_data.GAMES, player):
                for row in rows:
                    await self._add_game(archive, row["id"], revealed=row["revealed"])
                    yield pipe.take()
            # Closing writes the list of files, which may be long.
            await asyncio.to_thread(archive.close)
        yield pipe.take()

    async def _add_game(self, archive: zipfile.ZipFile, game: str, *, revealed: bool) -> None:
        async with self._turn:
            began = time.perf_counter()
            try:
                loaded = await self._game_cache.read_apart(game)
            except NotFound as refusal:
                return archive.writestr(f"unreadable/{game}.txt", f"{refusal}\n")
            with _new_file(archive, f"games/{game}.json") as file:
                async for piece in record_pieces(loaded, loaded.row.reveal() if revealed else None):
                    file.write(piece)
                    await asyncio.sleep(0)
            await asyncio.sleep(self._rest * (time.perf_counter() - began))

    async def _pages(self, listing: Listing, player: str) -> AsyncIterator[list[dict[str, Any]]]:
        last = None
        while rows := await self._database.read(own_data.page, listing, player, last, ROWS_AT_ONCE):
            yield rows
            last = rows[-1]


def _new_file(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """A file with today's date. Opened by its name alone, it would be dated 1980."""
    entry = zipfile.ZipInfo(name, time.localtime()[:6])
    entry.compress_type = archive.compression
    return archive.open(entry, "w")


def _about(connection: Connection, account: Account) -> dict[str, object]:
    player = account.player.id
    return {
        "player": account.unmasked,
        "created_at": own_data.created_at(connection, player),
        "banned": account.banned,
        "moderator": account.moderator,
        "preferences": account.preferences,
        "devices": devices.listed(connection, player),
        "following": follows.followed(connection, [player])[0],
        "notices": notices.unread(connection, [player])[0][1],
        "ratings": {
            name: one.shown() for name, one in ratings.of_player(connection, player).items()
        },
    }
