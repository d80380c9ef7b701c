"""PostgreSQL, which several servers may share."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import URL, Connection, Table, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from . import fence, progress
from .database import Database, Outage, Unusable, first_line
from .rows import Action
from .sets import arrays, by_column

T = TypeVar("T")
PATIENCE = 8
MAINTENANCE_LOCK = 0x6B696269747A
USES_OF_A_PLAN = 100

# A server that freezes inside a transaction holds its locks only until the first limit runs out.
# The last two undo defaults that a host may have set, and that would break our promises.
_SESSION = f"""
    {fence.DECLARE};
    SET idle_in_transaction_session_timeout = '3s';
    SET statement_timeout = '6s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# A batch of actions is one statement, which needs no BEGIN and COMMIT: one round trip. An action
# whose first number is taken is left out whole, and since a log has no gaps, no other can be taken.
_APPEND = f"""
    WITH new (game, seq, body, first) AS (
        SELECT * FROM unnest($1::text[], $2::integer[], $3::bytea[], $4::integer[])
    ), won AS (
        INSERT INTO events (game, seq, body) SELECT game, seq, body FROM new WHERE seq = first
        ON CONFLICT DO NOTHING RETURNING game, seq
    ), rest AS (
        INSERT INTO events (game, seq, body) SELECT game, seq, body FROM new
        WHERE seq > first AND (game, first) IN (SELECT * FROM won)
    ), given AS (
        SELECT * FROM unnest({arrays(progress.COLUMNS, first=5)}) AS one ({progress.NAMES})
        WHERE (game, seq) IN (SELECT * FROM won)
    ), ended AS ({progress.END_GAMES}), queued AS ({progress.QUEUE})
    SELECT * FROM won"""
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
        self._transactions = self._engine(pool_size=2)  # One may be waiting for a race's lock.
        self._moves = self._engine(pool_size=1, isolation_level="AUTOCOMMIT")
        self._readers = self._engine(pool_size=3, isolation_level="AUTOCOMMIT")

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

    async def check(self) -> None:
        """Refuse a pooler that shares sessions, which shows when two connections take turns."""
        try:
            async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
                links = []
                for _ in range(2):
                    links.append(
                        await asyncpg.connect(self._dsn, timeout=5, statement_cache_size=0)
                    )
                    stack.push_async_callback(links[-1].close)
                sessions = [await link.fetchval("SELECT pg_backend_pid()") for link in links * 4]
        except _BROKEN as error:
            raise _outage(error) from None
        if sessions[0] == sessions[1] or sessions != sessions[:2] * 4:
            raise Unusable(
                f"The {self.name} is behind a pooler in transaction mode, which loses Kibitz's"
                " session settings and prepared statements. Connect directly, or in session mode."
            )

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

    async def _append(self, actions: list[Action]) -> set[tuple[str, int]]:
        rows = [(*row, action.key[1]) for action in actions for row in action.events]
        changes = [action.progress for action in actions if action.progress]
        values = by_column(rows, 4) + by_column(changes, len(progress.COLUMNS))
        stored = await _run(
            self._moves, lambda link: link.exec_driver_sql(_APPEND, values).all(), PATIENCE
        )
        return {(game, seq) for game, seq in stored}

    async def _disconnect(self) -> None:
        for engine in (self._transactions, self._moves, self._readers):
            await engine.dispose()


def copy_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Add many rows with COPY, in the transaction that `connection` has begun."""
    link: Any = connection.connection.dbapi_connection
    link.run_async(
        lambda driver: driver.copy_records_to_table(
            table.name, records=rows, columns=table.columns.keys()
        )
    )


async def _run(engine: AsyncEngine, work: Callable[[Connection], T], patience: float | None) -> T:
    deadline = patience and asyncio.get_running_loop().time() + patience
    while True:
        try:
            async with asyncio.timeout_at(deadline), engine.connect() as connection:
                return await connection.run_sync(_committed, work)
        except _BROKEN as error:
            if _state(error).startswith(_CALLERS_FAULT):
                raise
            if _state(error) != _DEADLOCK:  # A deadlock's loser was rolled back, and goes again.
                raise _outage(error) from None


def _outage(error: Exception) -> Outage:
    return Outage("it doesn't answer" if isinstance(error, TimeoutError) else first_line(error))


def _committed(connection: Connection, work: Callable[[Connection], T]) -> T:
    try:
        _renew_plans(connection)
        result = work(connection)
        connection.commit()
    except exc.DBAPIError as error:
        # After a failover this link may lead to a standby, which would refuse writes for ever.
        if not _state(error).startswith((*_CALLERS_FAULT, _DEADLOCK)):
            connection.invalidate()
        raise
    return result


def _renew_plans(connection: Connection) -> None:
    """Have a busy link's statements planned again for the size that the tables have now.

    Packing keeps `events` small while it is quiet, and a plan made then reads the whole table.
    PostgreSQL would keep that plan as a crowd fills the table, until autovacuum next analyses it.
    Planning for every statement would double its CPU time for a lone move.
    """
    uses = connection.info["uses"] = connection.info.get("uses", 0) + 1
    if uses % USES_OF_A_PLAN == 0:
        connection.exec_driver_sql("DISCARD PLANS")


def _state(error: BaseException) -> str:
    return getattr(getattr(error, "orig", None), "sqlstate", None) or ""


def _refuse_if_closed(link: Any, *_: object) -> None:
    """A link that a restart cut while it lay idle is replaced, at no cost to a request."""
    if link.driver_connection.is_closed():
        raise exc.DisconnectionError
