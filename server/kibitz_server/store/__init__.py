"""Storage: tables, migrations, group commit, and a module of queries for each subject."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from . import fence, migrate, stages
from .database import Conflict, Database, Outage, Unusable, first_line
from .schema import REVISION
from .sqlite import Sqlite

__all__ = ["Conflict", "Database", "Unusable", "locate", "open_as_it_is", "open_database"]
_EMPTY_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"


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


async def open_database(
    url: str, *, serving: bool = False, display: stages.Display = stages.LOGGED
) -> Database:
    """Connect and migrate. Raises Unusable, having changed nothing, if that can't be done."""
    async with _closed_on_failure(locate(url)) as database:
        if isinstance(database, Sqlite):
            migrate.check_known(revision := database.inspect(), database.name)
            behind = revision not in (None, REVISION)
            if serving:
                database.claim("Several servers need PostgreSQL.")
            elif behind:
                database.claim("Stop it, and then migrate.")
        else:
            await database.check()
            revision = await database.read(fence.stored_revision)
            migrate.check_known(revision, database.name)
        if revision in (None, REVISION):
            await database.maintain(partial(migrate.upgrade, name=database.name))
        else:
            await _upgrade(database, str(revision), display)
    return database


async def _upgrade(database: Database, revision: str, display: stages.Display) -> None:
    copy = database.beside(f"schema-{revision}.bak") if isinstance(database, Sqlite) else None
    first = f"Copying the database to {copy.name}" if copy else "Waiting for other servers' writes"
    with stages.shown([first, *migrate.stages_after(revision)], display) as begin:
        if copy and isinstance(database, Sqlite):
            database.copy_to(copy)
        await database.maintain(partial(migrate.upgrade, name=database.name, begin=begin))
        if copy:  # The log is now as big as the file, and would stay so until the server stopped.
            await database.read(lambda link: link.exec_driver_sql(_EMPTY_THE_LOG).all())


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
