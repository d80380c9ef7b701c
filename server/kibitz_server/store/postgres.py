"""PostgreSQL, which several servers may share."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import URL, Connection, Table, event, exc, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from .database import Conflict, Database, Outage, Unusable, Write, first_line
from .rows import EventRow
from .schema import races

T = TypeVar("T")
PATIENCE = 8
MAINTENANCE_LOCK = 0x6B696269747A

# A server that freezes inside a transaction holds its locks only until the first limit runs out.
# The last two undo defaults that a host may have set, and that would break our promises.
_SESSION = """
    SET idle_in_transaction_session_timeout = '3s';
    SET statement_timeout = '6s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_INSERT = (
    "INSERT INTO events (game, seq, body)"
    " SELECT * FROM unnest($1::text[], $2::integer[], $3::bytea[])"
)
_TAKEN = (
    "SELECT game, seq FROM unnest($1::text[], $2::integer[]) AS wanted (game, seq)"
    " JOIN events USING (game, seq)"
)
# SQLSTATE classes that blame the statement: its data, a constraint, its syntax.
_CALLERS_FAULT = ("22", "23", "42")
_DEADLOCK = "40P01"
_BROKEN = (
    OSError,
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


class Postgres(Database):
    shared = True

    def __init__(self, url: URL) -> None:
        super().__init__()
        host = url.host or url.query.get("host", "localhost")
        port = url.port or url.query.get("port", 5432)
        self.name = " ".join(
            filter(None, ["PostgreSQL database", url.database, f"at {host}:{port}"])
        )
        # asyncpg reads the URL itself, since it knows sslmode and most of libpq's options.
        self._dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._transactions = self._engine(pool_size=1)
        self._statements = self._engine(pool_size=1, isolation_level="AUTOCOMMIT")
        self._readers = self._engine(pool_size=4, isolation_level="AUTOCOMMIT")

    def _engine(self, **options: Any) -> AsyncEngine:
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            max_overflow=0,
            hide_parameters=True,
            **options,
        )
        event.listen(engine.sync_engine, "checkout", _refuse_if_closed)
        return engine

    async def _connect(self) -> Any:
        connection = await asyncpg.connect(self._dsn, timeout=5)
        try:
            if (encoding := connection.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
                raise Unusable(f"The {self.name} is in {encoding}, but players' names need UTF8.")
            await connection.execute(_SESSION)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _read(self, work: Callable[[Connection], T]) -> T:
        return await _run(self._readers, work, PATIENCE)

    async def _transact(self, work: Callable[[Connection], T]) -> T:
        return await _run(self._transactions, work, PATIENCE)

    async def maintain(self, work: Callable[[Connection], T]) -> T:
        def alone(connection: Connection) -> T:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '10min'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MAINTENANCE_LOCK})")
            return work(connection)

        return await _run(self._transactions, alone, None)

    async def _store(self, batch: list[Write]) -> list[Any]:
        # Plain moves are one statement, which needs no BEGIN and COMMIT: one round trip, not three.
        plain = not any(write.step or write.progress for write in batch)
        engine = self._statements if plain else self._transactions
        try:
            return await _run(engine, partial(self._apply, batch), PATIENCE)
        except exc.IntegrityError:
            # When a race's time is up, every server tries to end all its games at once. Halving
            # such a batch would cost two failed commits for each game.
            keys = [write.events[0][:2] if write.events else None for write in batch]
            if len(batch) == 1 or not (taken := await self._read(partial(_taken, keys))):
                raise
        rest = [write for write, key in zip(batch, keys, strict=True) if key not in taken]
        results = iter(await self._store(rest) if rest else ())
        return [Conflict() if key in taken else next(results) for key in keys]

    def _lock_races(self, connection: Connection, ids: list[str]) -> None:
        connection.execute(
            select(races.c.id).where(races.c.id.in_(ids)).order_by(races.c.id).with_for_update()
        )

    def _insert_events(self, connection: Connection, rows: list[EventRow]) -> None:
        connection.exec_driver_sql(_INSERT, _columns(rows))

    async def _disconnect(self) -> None:
        for engine in (self._transactions, self._statements, self._readers):
            await engine.dispose()


def pour(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Add many rows with COPY, in the transaction that `connection` has begun."""
    link: Any = connection.connection.dbapi_connection
    link.run_async(
        lambda driver: driver.copy_records_to_table(
            table.name, records=rows, columns=table.columns.keys()
        )
    )


async def _run(engine: AsyncEngine, work: Callable[[Connection], T], patience: float | None) -> T:
    while True:
        try:
            async with asyncio.timeout(patience), engine.connect() as connection:
                return await connection.run_sync(_committed, work)
        except _BROKEN as error:
            if _state(error).startswith(_CALLERS_FAULT):
                raise
            if _state(error) != _DEADLOCK:  # A deadlock's loser was rolled back, and goes again.
                silent = isinstance(error, TimeoutError)
                raise Outage("it doesn't answer" if silent else first_line(error)) from None


def _committed(connection: Connection, work: Callable[[Connection], T]) -> T:
    try:
        result = work(connection)
        connection.commit()
    except exc.DBAPIError as error:
        # After a failover this link may lead to a standby, which would refuse writes for ever.
        if not _state(error).startswith((*_CALLERS_FAULT, _DEADLOCK)):
            connection.invalidate()
        raise
    return result


def _state(error: BaseException) -> str:
    return getattr(getattr(error, "orig", None), "sqlstate", None) or ""


def _refuse_if_closed(link: Any, *_: object) -> None:
    """A link that a restart cut while it lay idle is replaced, at no cost to a request."""
    if link.driver_connection.is_closed():
        raise exc.DisconnectionError


def _taken(keys: list[tuple[str, int] | None], connection: Connection) -> set[tuple[str, int]]:
    if not (wanted := list(filter(None, keys))):
        return set()
    return {(game, seq) for game, seq in connection.exec_driver_sql(_TAKEN, _columns(wanted))}


def _columns(rows: Sequence[Sequence[Any]]) -> tuple[list[Any], ...]:
    return tuple(map(list, zip(*rows, strict=True)))
