"""A SQLite installation taken whole: to PostgreSQL, or to a backup file."""

import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, create_engine, func, inspect, literal, select
from sqlalchemy.exc import DBAPIError

from . import locate, migrate
from .database import Outage, Unusable, first_line
from .postgres import Postgres, pour
from .schema import metadata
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
    reader = create_engine("sqlite://", creator=partial(sqlite3.connect, source.path))
    try:
        try:
            source.claim()  # A server left running would take moves that the copy lacks.
        except Unusable:
            raise Unusable(f"Can't lock {source.path}. Stop its server first.") from None
        await source.maintain(partial(migrate.upgrade, name=source.name))
        with reader.connect() as origin:
            origin.exec_driver_sql("BEGIN")
            return await target.maintain(partial(_fill, target.name, origin, report))
    except (Outage, DBAPIError, ValueError, TypeError, OverflowError) as error:
        # The last three: SQLite lets a column hold what its type in PostgreSQL doesn't.
        raise Unusable(f"Can't copy to the {target.name}: {first_line(error)}.") from None
    finally:
        reader.dispose()
        await target.close()
        await source.close()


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
            pour(connection, table, rows)
            report(done := done + len(rows), total)
        connection.exec_driver_sql(f"ANALYZE {table.name}")
    return counts


def back_up(url: str, file: Path) -> None:
    """Write the database as of one instant to a new file. Raises Unusable, leaving no file.

    It doesn't migrate, so a backup taken before an upgrade still suits the release before.
    """
    source = _existing(url, "This command backs up SQLite. For PostgreSQL, use pg_dump.")
    try:
        if os.path.lexists(file):
            raise FileExistsError
        # Under its own name only when whole, so that a crash leaves nothing that passes for one.
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".kibitz-backup-") as folder:
            draft = Path(folder, "draft").resolve()
            draft.touch(0o600)  # It will hold face-down cards.
            with closing(sqlite3.connect(source.path)) as live:
                # One read transaction. The backup API would start again at every move.
                live.execute("VACUUM INTO ?", (str(draft),))
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            file.touch(0o600, exist_ok=False)
            draft.replace(file)
    except FileExistsError:
        raise Unusable(f"{file} exists already. Choose another name.") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Unusable(f"Can't back up to {file}: {cause.lower()}.") from None
