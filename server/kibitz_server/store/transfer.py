"""A SQLite installation taken whole: to PostgreSQL, to a backup file, or back from one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, func, inspect, literal, select
from sqlalchemy.exc import DBAPIError

from . import locate, migrate
from .database import Outage, Unusable, first_line
from .postgres import Postgres, copy_rows
from .schema import REVISION, metadata
from .sqlite import Sqlite

PAGE = 5000
Report = Callable[[int, int], None]
"""Told the rows copied so far, and how many there are."""


def _existing(url: str, refusal: str) -> Sqlite:
    source = locate(url)
    if not isinstance(source, Sqlite):
        raise Unusable(refusal)
    if source.inspect() is None:
        raise Unusable(f"There is no Kibitz database at {source.path}.")
    return source


async def copy(from_url: str, to_url: str, report: Report) -> dict[str, int]:
    """Copy every row or none, and give each table's count. Raises Unusable."""
    usage = "FROM_URL is sqlite:///FILE, and TO_URL is postgresql://USER:PASSWORD@HOST/NAME."
    source, target = _existing(from_url, usage), locate(to_url)
    if not isinstance(target, Postgres):
        raise Unusable(usage)
    try:
        source.claim("Stop it first, or it would take moves that the copy lacks.")
        async with _up_to_date(source) as path:
            reader = create_engine(
                "sqlite://", creator=partial(sqlite3.connect, path), poolclass=NullPool
            )
            with reader.connect() as origin:
                origin.exec_driver_sql("BEGIN")
                return await target.maintain(partial(_fill, target.name, origin, report))
    except (Outage, DBAPIError, ValueError, TypeError, OverflowError) as error:
        # The last three come from a value that SQLite allowed, but its column's type doesn't.
        raise Unusable(f"Can't copy to the {target.name}: {first_line(error)}.") from None
    finally:
        await target.close()
        await source.close()


@asynccontextmanager
async def _up_to_date(source: Sqlite) -> AsyncIterator[Path]:
    """Its file, or a migrated copy of an earlier release's, so that the source never changes."""
    if source.inspect() == REVISION:
        yield source.path
        return
    with tempfile.TemporaryDirectory(dir=source.path.parent, prefix=".kibitz-copy-") as folder:
        source.copy_to(Path(folder, "migrated"))
        migrated = Sqlite(Path(folder, "migrated"))
        try:
            await migrated.maintain(partial(migrate.upgrade, name=source.name))
        finally:
            await migrated.close()
        yield migrated.path


def _fill(name: str, origin: Connection, report: Report, connection: Connection) -> dict[str, int]:
    tables = metadata.sorted_tables
    if others := set(inspect(connection).get_table_names()) - {*metadata.tables, "alembic_version"}:
        raise Unusable(f"The {name} isn't empty: it has a table {min(others)!r}.")
    migrate.upgrade(connection, name)
    connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    for table in tables:
        if connection.scalar(select(literal(1)).select_from(table).limit(1)):
            raise Unusable(
                f"The {name} isn't empty: it has rows in {table.name!r}."
                " Copy to a database that no server has used."
            )
    counts = {
        table.name: origin.execute(select(func.count()).select_from(table)).scalar_one()
        for table in tables
    }
    done, total = 0, sum(counts.values())
    for table in tables:
        for rows in origin.execute(select(table)).partitions(PAGE):
            copy_rows(connection, table, rows)
            report(done := done + len(rows), total)
        connection.exec_driver_sql(f"ANALYZE {table.name}")
    return counts


def back_up(url: str, file: Path) -> None:
    """Write the database as of one instant to a new file. Raises Unusable, leaving no file.

    It doesn't migrate, so a backup taken before an upgrade still suits the release before.
    """
    source = _existing(url, "This command backs up SQLite. For PostgreSQL, use pg_dump.")
    if os.path.lexists(file):
        raise Unusable(f"{file} exists already. Choose another name.")
    source.copy_to(file, replace=False)


async def restore(url: str, file: Path) -> Path | None:
    """Put a backup in the database's place, and give where the old one now is, if there was one.

    Raises Unusable, having changed nothing, unless the backup is sound and no server is running.
    """
    target, backup = locate(url), Sqlite(file)
    if not isinstance(target, Sqlite):
        raise Unusable("This command restores SQLite. For PostgreSQL, use pg_restore.")
    if backup.path == target.path:
        raise Unusable(f"{file} is the database itself. Name a backup of it.")
    if not backup.path.is_file() or (revision := backup.inspect(thoroughly=True)) is None:
        raise Unusable(f"There is no Kibitz database at {backup.path}.")
    migrate.check_known(revision, backup.name)
    try:
        target.claim("Stop it, and then restore.")
        backup.copy_to(restored := target.beside("restoring"))
        kept = _set_aside(target)
        restored.replace(target.path)
        return kept
    except OSError as error:
        raise Unusable(f"Can't restore to {target.path}: {error.strerror}.") from None
    finally:
        await target.close()


def _set_aside(old: Sqlite) -> Path | None:
    """Keep the old database by copying its file, since it may be too damaged to open.

    Its log must not stay under the old name, or SQLite would apply it to the restored file.
    """
    names = (old.beside(f"before-restore-{number}") for number in count(1))
    logs = "-wal", "-shm", "-journal"
    kept = next(one for one in names if not any(os.path.lexists(f"{one}{e}") for e in ("", *logs)))
    if existed := old.path.exists():
        shutil.copy(old.path, kept)
        with kept.open("rb+") as written:
            os.fsync(written.fileno())
    for ending in logs:
        with suppress(FileNotFoundError):
            os.replace(f"{old.path}{ending}", f"{kept}{ending}")
    return kept if existed else None
