"""PostgreSQL, which several servers may share."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import Connection, exc, make_url, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from .database import Database, Outage, first_line
from .rows import EventRow
from .schema import races

T = TypeVar("T")
PATIENCE = 10
MAINTENANCE_LOCK = 0x6B696269747A

# A server that freezes inside a transaction holds its locks only until these run out.
_SESSION = "SET idle_in_transaction_session_timeout = '3s'; SET statement_timeout = '6s'"
# SQLSTATE classes that blame the statement: data, constraints, a deadlock lost, syntax.
_CALLERS_FAULT = ("22", "23", "40", "42")
_BROKEN = (OSError, exc.DBAPIError, exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError)


class Postgres(Database):
    shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        parts = make_url(url)
        host = parts.host or parts.query.get("host", "localhost")
        self.name = f"PostgreSQL database {parts.database} at {host}:{parts.port or 5432}"
        # asyncpg reads the URL itself, since it knows sslmode and the rest of libpq's options.
        self._dsn = parts.set(drivername="postgresql").render_as_string(hide_password=False)
        self._writer = self._engine(pool_size=1)
        self._reader = self._engine(pool_size=4, isolation_level="AUTOCOMMIT")

    def _engine(self, **options: Any) -> AsyncEngine:
        return create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            max_overflow=0,
            hide_parameters=True,
            **options,
        )

    async def _connect(self) -> Any:
        connection = await asyncpg.connect(self._dsn, timeout=5)
        await connection.execute(_SESSION)
        return connection

    async def _read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._reader, work, PATIENCE)

    async def _transact(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._writer, work, PATIENCE)

    async def maintain(self, work: Callable[[Connection], T]) -> T:
        def alone(connection: Connection) -> T:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '10min'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MAINTENANCE_LOCK})")
            return work(connection)

        return await self._run(self._writer, alone, None)

    async def _run(
        self, engine: AsyncEngine, work: Callable[[Connection], T], patience: float | None
    ) -> T:
        try:
            async with asyncio.timeout(patience), engine.begin() as connection:
                return await connection.run_sync(work)
        except _BROKEN as error:
            state = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
            if state.startswith(_CALLERS_FAULT):
                raise
            raise Outage(first_line(error)) from None

    def _lock_races(self, connection: Connection, ids: list[str]) -> None:
        connection.execute(
            select(races.c.id).where(races.c.id.in_(ids)).order_by(races.c.id).with_for_update()
        )

    def _insert_events(self, connection: Connection, rows: list[EventRow]) -> None:
        connection.exec_driver_sql(
            "INSERT INTO events (game, seq, body)"
            " SELECT * FROM unnest($1::text[], $2::integer[], $3::bytea[])",
            tuple(map(list, zip(*rows, strict=True))),
        )

    async def _disconnect(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()
