"""Storage: tables, migrations, group commit, and a module of queries for each subject."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from . import migrate
from .database import Conflict, Database, Outage, Unusable, first_line
from .sqlite import Sqlite

__all__ = ["Conflict", "Database", "Unusable", "locate", "open_database"]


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
    database = locate(url)
    try:
        if isinstance(database, Sqlite):
            migrate.check_known(database.inspect(), database.name)
            if serving:
                database.claim()
        await database.check()
        await database.maintain(lambda connection: migrate.upgrade(connection, database.name))
    except BaseException as error:
        await database.close()
        if isinstance(error, Outage | DBAPIError | ValueError):
            raise Unusable(f"Can't use the {database.name}: {first_line(error)}.") from None
        raise
    return database
