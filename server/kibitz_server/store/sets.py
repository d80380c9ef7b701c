"""Statements about many rows at once, in SQL that suits both databases.

SQLAlchemy would send one statement for each row, or prepare a new one for each size of set. On
PostgreSQL those are round trips; on SQLite each is a wait for the GIL, which a busy loop holds.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table

Columns = Iterable[ColumnElement[Any]]

SQLITE_VALUES = 3000
"""Values in one statement. A longer one would hold much memory in the statement cache."""
_ARRAYS = {str: "text[]", int: "bigint[]", float: "float8[]", bool: "boolean[]", bytes: "bytea[]"}


class ForEach:
    """A statement to call with many rows, which its SQL reads as the table `given`.

    `sqlite` is what to run in its place on SQLite, where that differs. RETURNING came only in 3.35,
    so there it takes two statements, between which the file's lock lets nothing change.
    `string_agg` came only in 3.44, so there it is called by its older name.
    """

    def __init__(self, columns: Columns, sql: str, sqlite: Sequence[str] = ()) -> None:
        self.names = [column.name for column in columns]
        given = f"WITH given ({', '.join(self.names)}) AS"
        self._postgres = f"{given} (SELECT * FROM unnest({arrays(columns)})) {sql}"
        self._sqlite = [
            f"{given} (VALUES {{}}) {one.replace('string_agg(', 'group_concat(')}"
            for one in sqlite or [sql]
        ]

    def __call__(self, connection: Connection, rows: Sequence[Sequence[Any]]) -> list[Any]:
        if not rows:
            return []
        if connection.dialect.name == "postgresql":
            return _run(connection, self._postgres, by_column(rows, len(self.names)))
        found, size = [], SQLITE_VALUES // len(self.names)
        for start in range(0, len(rows), size):
            some = rows[start : start + size]
            values = ",".join([f"({','.join('?' * len(self.names))})"] * len(some))
            for statement in self._sqlite:
                found += _run(connection, statement.format(values), tuple(chain(*some)))
        return found


def inserting(table: Table, then: str = "") -> ForEach:
    """Adds whole rows. `then` may say what to do on a conflict."""
    return ForEach(table.c, _insert(table, then))


def inserting_new(table: Table) -> ForEach:
    """Adds rows with fresh ids, and gives the ids of those that no unique key kept out."""
    insert = _insert(table, "ON CONFLICT DO NOTHING")
    added = f"SELECT id FROM given JOIN {table.name} USING (id)"
    return ForEach(table.c, f"{insert} RETURNING id", sqlite=[insert, added])


def _insert(table: Table, then: str) -> str:
    names = ", ".join(table.c.keys())
    return f"INSERT INTO {table.name} ({names}) SELECT * FROM given WHERE true {then}"


def in_order(statement: ForEach, values: dict[str, Any]) -> list[Any]:
    """A row for the statement, with null for what `values` leaves out."""
    return list(map(values.get, statement.names))


def arrays(columns: Columns, first: int = 1) -> str:
    """PostgreSQL's parameters for what `by_column` gives."""
    numbered = enumerate(columns, first)
    return ", ".join(f"${n}::{_ARRAYS[column.type.python_type]}" for n, column in numbered)


def by_column(rows: Sequence[Sequence[Any]], width: int) -> tuple[list[Any], ...]:
    return tuple([row[column] for row in rows] for column in range(width))


def _run(connection: Connection, sql: str, values: tuple[Any, ...]) -> list[Any]:
    result = connection.exec_driver_sql(sql, values)
    return list(result.all()) if result.returns_rows else []
