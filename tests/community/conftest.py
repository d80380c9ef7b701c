import asyncio
import contextlib
import sqlite3

import pytest
from sqlalchemy import select

from kibitz_server.store import schema
from tests.operations.tools import command


async def moderator_of(club):
    mod = await club.player(name="Mod")
    await club.inside.moderation.appoint(mod.player["id"])
    return mod


@pytest.fixture
async def mod(any_club):
    return await moderator_of(any_club)


async def everything_stored(club):
    """Every value in every table, as bytes in lower case."""

    def dump(connection):
        rows = (
            row
            for table in schema.metadata.tables.values()
            for row in connection.execute(select(table))
        )
        values = (
            one if isinstance(one, bytes) else str(one).encode() for row in rows for one in row
        )
        return b"\n".join(values).lower()

    return await club.inside.database.read(dump)


def bytes_of_file(path):
    with contextlib.closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return path.read_bytes().lower()


async def notices_of(peer):
    return [one["kind"] for one in (await peer.ok("notices.watch"))["notices"]]


async def operator(club, *arguments, status=0):
    """What a `kibitz-server` command prints."""
    url = club.settings["database_url"]
    result = await asyncio.to_thread(command, *arguments, "--database-url", url)
    assert result.exit_code == status, result.output
    return result.output
