"""The queries that are the same for races and tournaments."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, Table, select, union, update

from .rows import RaceRow, TournamentRow, with_player
from .sets import ForEach, in_order, inserting_new

R = TypeVar("R", RaceRow, TournamentRow)


def _columns(row: RaceRow | TournamentRow) -> dict[str, Any]:
    return vars(row) | {"host": row.host_id, "cohosts": " ".join(row.cohosts)}


class ContestQueries(Generic[R]):
    """`seats` is the table of its entries or members, whose first column is the contest's id.

    `changing` names the columns that a step may change.
    """

    def __init__(self, row: type[R], table: Table, seats: Table, changing: str) -> None:
        self._row: type[R] = row
        self._table, self._seats, name = table, seats, table.name
        by_id = f"""SELECT {name}.*, name, bot FROM {name} LEFT JOIN players ON players.id = host
            WHERE {name}.id IN (SELECT id FROM given) ORDER BY {name}.id"""
        # SQLite needs no more, since a transaction locks its whole file.
        self._get, self._lock, self._lock_if_free = (
            ForEach([table.c.id], f"{by_id} {how}", sqlite=[by_id])
            for how in ("", f"FOR UPDATE OF {name}", f"FOR UPDATE OF {name} SKIP LOCKED")
        )
        self._add = inserting_new(table)
        changes = ", ".join(f"{column} = given.{column}" for column in changing.split())
        self._save = ForEach(
            table.c[("id", *changing.split())],
            f"UPDATE {name} SET {changes} FROM given WHERE {name}.id = given.id",
        )

    def get(self, connection: Connection, ids: Sequence[str]) -> list[R | None]:
        return list(map(self._by_id(connection, self._get, ids).get, ids))

    def lock(self, connection: Connection, ids: Iterable[str], *, wait: bool) -> dict[str, R]:
        """Unless it may `wait`, it leaves out any that another writer holds."""
        return self._by_id(connection, self._lock if wait else self._lock_if_free, ids)

    def add(self, connection: Connection, new: Sequence[R]) -> list[bool]:
        """False for one whose key, or whose day, is taken."""
        rows = [in_order(self._add, _columns(one)) for one in new]
        added = {contest for (contest,) in self._add(connection, rows)}
        return [one.id in added for one in new]

    def save(self, connection: Connection, rows: Iterable[R]) -> None:
        self._save(connection, [in_order(self._save, _columns(row)) for row in rows])

    def involving(self, connection: Connection, player: str, limit: int | None = None) -> list[str]:
        """Those that the player hosts, gave the title of, or has been invited to or joined.

        The unfinished ones come first, and then the newest.
        """
        table, seats = self._table.c, self._seats.c
        theirs = union(
            select(seats[0].label("contest")).where(seats.player == player),
            select(table.id).where(table.host == player),
            select(table.id).where(table.titled_by == player),
        ).subquery()
        over, created_at = (
            select(column).where(table.id == theirs.c.contest).scalar_subquery()
            for column in (table.state.in_(("finished", "cancelled")), table.created_at)
        )
        query = select(theirs).order_by(over, created_at.desc()).limit(limit)
        return list(connection.scalars(query))

    def mark_changed(self, connection: Connection, player: str, ids: Sequence[str]) -> None:
        """Raise the `rev` of these and of the player's seats, so that servers read them again."""
        if self.lock(connection, ids, wait=True):
            table, seats = self._table, self._seats
            connection.execute(update(table).where(table.c.id.in_(ids)).values(rev=table.c.rev + 1))
            rev = select(table.c.rev).where(table.c.id == seats.c[0]).scalar_subquery()
            theirs = seats.c.player == player, seats.c[0].in_(ids)
            connection.execute(update(seats).where(*theirs).values(rev=rev))

    def _by_id(self, connection: Connection, query: ForEach, ids: Iterable[str]) -> dict[str, R]:
        rows = query(connection, [(one,) for one in sorted(set(ids))])
        return {row.id: with_player(self._row, row, "host") for row in rows}
