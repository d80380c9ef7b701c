"""Storage: tables, migrations, group commit, and a module of queries for each subject."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from . import fence, migrate
from .database import Conflict, Database, Outage, Unusable, first_line
from .schema import REVISION
from .sqlite import Sqlite

__all__ = ["Conflict", "Database", "Unusable", "locate", "open_as_it_is", "open_database"]


def locate(url: str) -> Database:
    """The database that `url` names, not yet connected to."""
    try:
        parts = make_url(url.strip())
    except (ArgumentError, ValueError):
        parts = None
    if parts and parts.get_backend_name() in ("postgres", "postgresql"):
        if url.partition("://")[2].partition(":")[2].count("@") > 1:
            # The rest of the password would be taken for the host, and so be shown.
            raise Unusable("Write an @ in the database's password as %40.")
        from .postgres import Postgres  # Its driver is slow to import.

        return Postgres(parts)
    if parts and parts.get_backend_name() == "sqlite" and not parts.host:
        if parts.database in (None, "", ":memory:"):
            raise Unusable("The database URL names no file. Write sqlite:///kibitz.db.")
        return Sqlite(Path(str(parts.database)))
    raise Unusable("A database URL is sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.")


async def open_database(url: str, *, serving: bool = False) -> Database:
    """Connect and migrate. Raises Unusable, having changed nothing, if that can't be done."""
    async with _closed_on_failure(locate(url)) as database:
        if isinstance(database, Sqlite):
            migrate.check_known(revision := database.inspect(), database.name)
            behind = revision not in (None, REVISION)
            if serving:
                database.claim("Several servers need PostgreSQL.")
            elif behind:
                database.claim("Stop it, and then migrate.")
            if behind:
                database.copy_to(database.beside(f"schema-{revision}.bak"))
        await database.check()
        await database.maintain(lambda connection: migrate.upgrade(connection, database.name))
    return database


async def open_as_it_is(url: str) -> Database:
    """Connect to a database that has this release's schema already. Raises Unusable otherwise."""
    async with _closed_on_failure(locate(url)) as database:
        if isinstance(database, Sqlite):
            revision = database.inspect()
        else:
            await database.check()
            revision = await database.maintain(fence.stored_revision)
        migrate.check_known(revision, database.name)
        if revision is None:
            raise Unusable(
                f"There is no {database.name}. Name yours with --database-url."
                if isinstance(database, Sqlite)
                else f"The {database.name} has no tables. Name yours with --database-url."
            )
        if revision != REVISION:
            raise Unusable(
                f"The {database.name} is from an earlier release of Kibitz (schema {revision!r})."
                " Upgrade its servers, or run kibitz-server migrate, first."
            )
    return database


@asynccontextmanager
async def _closed_on_failure(database: Database) -> AsyncIterator[Database]:
    try:
        yield database
    except BaseException as error:
        await database.close()
        if isinstance(error, Outage | DBAPIError | ValueError):
            raise Unusable(f"Can't use the {database.name}: {first_line(error)}.") from None
        raise
