"""Rows written in bulk, to whichever tables and columns a database's schema has."""

import contextlib
from collections import Counter, defaultdict
from operator import itemgetter

from sqlalchemy import Boolean, Integer, MetaData

from kibitz_server.store.postgres import copy_rows

AT_ONCE = 20_000
_INDEXES = {
    # SQLite's planner breaks ties by the order in which indexes were made.
    "sqlite": """SELECT name, sql FROM sqlite_master
        WHERE type = 'index' AND sql IS NOT NULL ORDER BY rowid""",
    "postgresql": """SELECT indexname, indexdef FROM pg_indexes
        WHERE schemaname = 'public' AND indexname NOT IN (SELECT conname FROM pg_constraint)""",
}


class Tables:
    """A column that a row leaves out is null if it may be, and otherwise false, 0 or empty."""

    def __init__(self, connection):
        self.counts = Counter()
        self._connection, self._waiting = connection, defaultdict(list)
        (found := MetaData()).reflect(connection)
        self._tables = found.tables
        self._shapes = {
            name: ({one.name: _blank(one) for one in table.c}, itemgetter(*table.c.keys()))
            for name, table in found.tables.items()
        }

    def add(self, name, row):
        if shape := self._shapes.get(name):
            (rows := self._waiting[name]).append(shape[1](shape[0] | row))
            if len(rows) >= AT_ONCE:
                self._write(name)

    def flush(self):
        for name in list(self._waiting):
            self._write(name)

    def _write(self, name):
        table, rows = self._tables[name], self._waiting.pop(name)
        self.counts[name] += len(rows)
        if self._connection.dialect.name == "postgresql":
            copy_rows(self._connection, table, rows)
        else:
            places = ",".join("?" * len(table.c))
            self._connection.exec_driver_sql(f"INSERT INTO {name} VALUES ({places})", rows)


def _blank(column):
    if column.nullable:
        return None
    if isinstance(column.type, Boolean):
        return False
    return 0 if isinstance(column.type, Integer) else ""


@contextlib.contextmanager
def loading(connection):
    """Gives `Tables`. The indexes are built afterwards, which is several times quicker."""
    indexes = connection.exec_driver_sql(_INDEXES[connection.dialect.name]).all()
    for name, _ in indexes:
        connection.exec_driver_sql(f"DROP INDEX {name}")
    yield (tables := Tables(connection))
    tables.flush()
    for _, statement in indexes:
        connection.exec_driver_sql(statement)
